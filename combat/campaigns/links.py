"""Links as they are handed to other people."""

import segno
from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port
from markupsafe import Markup

THIS_MACHINE = ("127.0.0.1", "localhost", "[::1]")


def site_address(request: HttpRequest) -> str:
    """The best address for another device, or "" if none can reach this server."""
    host = request.get_host()
    if settings.PUBLIC_URL or split_domain_port(host)[0] in THIS_MACHINE:
        return str(settings.SHARED_URL)
    return f"{request.scheme}://{host}"  # it is known to work from the network


def shareable(request: HttpRequest, path: str) -> str:
    address = site_address(request)
    return address + path if address else request.build_absolute_uri(path)


def qr_code(link: str) -> Markup:
    code = segno.make(link, micro=False)
    return Markup(code.svg_inline(omitsize=True, border=3, dark="#15101c", light="#f1ecdf"))
