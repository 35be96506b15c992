"""The GM's view of the table: invitations, who sits where, and who stays."""

from zlib import crc32

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect

from combat.campaigns import seats
from combat.campaigns.access import gm_of
from combat.campaigns.models import Invitation, Member
from combat.campaigns.pages import page_or_fragment
from combat.rules.errors import Refusal, require

KINDS = (Invitation.Kind.PLAYERS, Invitation.Kind.SPECTATOR, Invitation.Kind.CO_GM)
AFTER_A_PLAYER = "Revoke the invitation too if they mustn’t join again."
AFTER_A_GM = (
    "The links that they made no longer work, nor does any co-GM link. "
    "They could see the others, so revoke or reset any that they mustn’t use."
)


def table(request: HttpRequest, campaign_id: int) -> HttpResponse:
    gm = gm_of(request, campaign_id)
    campaign = gm.campaign
    if request.method == "POST":
        try:
            messages.success(request, change(gm, request.POST))
        except Refusal as refusal:
            messages.error(request, str(refusal))
        return redirect(request.path)
    characters, members = campaign.characters.all(), campaign.members.filter(removed=False)
    seating = [*characters.values_list("name", "player"), *members.values_list("pk", "role")]
    company = str(crc32(repr(seating).encode()))
    if request.GET.get("seen") == company:  # an open page is asking if anyone has joined
        return HttpResponse(status=204)
    if not campaign.invitations.filter(kind=Invitation.Kind.PLAYERS).exists():
        campaign.invitations.create(maker=gm)
    invitations = campaign.invitations.filter(revoked=False)
    context = {
        "member": gm,
        "campaign": campaign,
        "invitations": {kind.value: [i for i in invitations if i.kind == kind] for kind in KINDS},
        "characters": characters,
        "members": members,
        "company": company,
    }
    return page_or_fragment(request, "campaigns/table.jinja", context)


def spectators(request: HttpRequest, campaign_id: int) -> HttpResponse:
    """The one link, on its own, to hold up to a TV or paste into a chat."""
    gm, kind = gm_of(request, campaign_id), Invitation.Kind.SPECTATOR
    invitations = gm.campaign.invitations
    standing = invitations.filter(kind=kind, revoked=False).first()
    invitation = standing or invitations.create(kind=kind, maker=gm)
    context = {"campaign": gm.campaign, "invitation": invitation}
    return page_or_fragment(request, "campaigns/spectators.jinja", context)


def change(gm: Member, asked: QueryDict) -> str:
    """Make the one change that was asked for, and say what happened."""
    campaign = gm.campaign
    match asked.dict():
        case {"invite": str(kind)} if kind in KINDS:
            campaign.invitations.create(kind=kind, maker=gm)
            return "The new link is ready."
        case {"revoke": str(token)}:
            campaign.invitations.filter(token=token).update(revoked=True)
            return "That link no longer works. Those who joined by it stay."
        case {"seat": str(key), "player": str(player_id)}:
            character = campaign.characters.filter(key=key).first()
            if not character:
                raise Refusal("That character is gone.")
            player = seated(gm, player_id) if player_id else None
            seats.give(character, player)
            return f"{player} now runs {character}." if player else f"{character}’s seat is free."
        case {"remove": str(member_id)}:
            member = seated(gm, member_id)
            require(member != gm, "You can’t remove yourself.")
            member.remove()
            return f"{member} is removed. {AFTER_A_GM if member.is_gm else AFTER_A_PLAYER}"
        case {"relink": str(member_id)}:
            member = seated(gm, member_id)
            member.reset_link()
            return f"{member} is signed out everywhere. Send them their new link."
    raise Refusal("Nothing was changed.")


def seated(gm: Member, member_id: str) -> Member:
    for member in gm.campaign.members.filter(removed=False):
        if str(member.pk) == member_id:
            return member
    raise Refusal("They have left the table.")
