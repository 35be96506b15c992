"""Who is asking, and whether they belong. Every page and socket of a campaign starts here."""

from django.contrib.auth.base_user import AbstractBaseUser
from django.contrib.auth.models import AnonymousUser, User
from django.contrib.sessions.backends.base import SessionBase
from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet
from django.http import Http404, HttpRequest

from combat.campaigns.models import Campaign, Member

Visitor = AbstractBaseUser | AnonymousUser
TOKENS = "member_tokens"  # in the session, by campaign id


def memberships(user: Visitor, session: SessionBase) -> QuerySet[Member]:
    """A GM is known by their account, and anyone else by the personal links in their session.

    Nobody is in a campaign twice: where they are a GM, a player's link counts for nothing.
    """
    theirs = Q(token__in=session.get(TOKENS, {}).values(), user=None)
    if user.is_authenticated:
        theirs = theirs & ~Q(campaign__in=campaigns_run_by(user)) | Q(user=user.pk)
    return Member.objects.filter(theirs, removed=False).select_related("campaign")


def find_member(user: Visitor, session: SessionBase, campaign_id: int) -> Member | None:
    return memberships(user, session).filter(campaign=campaign_id).first()


def member_of(request: HttpRequest, campaign_id: int) -> Member:
    """To an outsider, a campaign doesn't exist."""
    if member := find_member(request.user, request.session, campaign_id):
        return member
    raise Http404


def player_of(request: HttpRequest, campaign_id: int) -> Member:
    """A player or a GM: anyone but a spectator."""
    member = member_of(request, campaign_id)
    if member.role == Member.Role.SPECTATOR:
        raise PermissionDenied("You are watching. Ask the GM for a seat.")
    return member


def gm_of(request: HttpRequest, campaign_id: int) -> Member:
    member = member_of(request, campaign_id)
    if not member.is_gm:
        raise PermissionDenied("Only the GM can do that.")
    return member


def campaigns_run_by(user: Visitor) -> QuerySet[Campaign]:
    if not isinstance(user, User):
        return Campaign.objects.none()
    seats = user.memberships.filter(role=Member.Role.GM, removed=False)
    return Campaign.objects.filter(pk__in=seats.values("campaign"))


def remember(session: SessionBase, member: Member) -> None:
    """From now on, this browser is that member."""
    if TOKENS not in session:
        session.cycle_key()  # in case someone else chose the anonymous one
    session[TOKENS] = {**session.get(TOKENS, {}), str(member.campaign_id): member.token}
