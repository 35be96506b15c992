"""Shows dates in their reader's time zone, which static/js/time-zone.js puts in a cookie."""

from functools import cache
from zoneinfo import available_timezones

from django.conf import settings
from django.http import HttpRequest
from django.utils import timezone
from django.utils.deprecation import MiddlewareMixin

COOKIE = "spelljam_zone"
known_zones = cache(available_timezones)


class ReadersTimeZone(MiddlewareMixin):
    def process_request(self, request: HttpRequest) -> None:
        zone = request.COOKIES.get(COOKIE)
        timezone.activate(zone if zone and zone in known_zones() else settings.TIME_ZONE)
