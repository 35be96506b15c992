"""Makes the people of a test campaign, and browsers that are signed in as them."""

from django.conf import settings
from django.contrib.auth.models import User
from django.test import Client

from combat.campaigns.access import remember
from combat.rules.sheets import Sheet
from tests.launcher import PASSWORD


def make_gm(campaign, name):
    return campaign.add_gm(User.objects.create_user(name, password=PASSWORD, is_staff=True))


def make_player(campaign, name, character, post):
    member = campaign.members.create(name=name)
    campaign.characters.create(sheet=Sheet(character, hp=30), post=post, player=member)
    return member


def client_of(member, **options):
    """A test client that is this member. None is a stranger."""
    client = Client(**options)
    if member and member.user:
        client.force_login(member.user, "django.contrib.auth.backends.ModelBackend")
    elif member:
        session = client.session
        remember(session, member)
        session.save()
        client.cookies[settings.SESSION_COOKIE_NAME] = session.session_key
    return client


def headers_of(member):
    """The headers with which this member's browser would open a socket."""
    cookies = "; ".join(f"{c.key}={c.value}" for c in client_of(member).cookies.values())
    headers = {"host": "localhost", "origin": "http://localhost", "cookie": cookies}
    return [(name.encode(), value.encode()) for name, value in headers.items()]
