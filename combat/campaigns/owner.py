"""The one-time link that makes a server's first account."""

from django.contrib.auth.models import User
from django.urls import reverse
from django.utils.crypto import salted_hmac


def owner_token() -> str:
    """Only the holder of the secret key can know it, and it is "" once there is an owner."""
    if User.objects.filter(is_superuser=True).exists():
        return ""
    return salted_hmac("spelljam.owner", "", algorithm="sha256").hexdigest()[:32]


def owner_link() -> str:
    token = owner_token()
    return token and reverse("claim", args=[token])
