"""Whose eyes a page looks through: its member's own, a player's for a GM, or a TV's."""

from typing import NamedTuple

from combat.campaigns.models import Member
from combat.rooms.roster import TV, Person, Roster, credential
from combat.rooms.storage.lines import Reader
from combat.rules.state import Battle


class Visit(NamedTuple):
    member_id: int
    credential: str
    guise: str  # "tv", the id of another member, or nothing
    session: str

    @classmethod
    def of(cls, member: Member, guise: str, session: str = "") -> "Visit":
        return cls(member.pk, credential(member), guise, session)

    @property
    def query(self) -> str:
        return f"?as={self.guise}" if self.guise else ""

    def stands(self, roster: Roster) -> bool:
        """False once its member is removed, or their link or password changes."""
        if roster.credentials.get(self.member_id) != self.credential:
            return False
        others = (str(person.id) for person in roster.people.values() if not person.gm)
        return self.guise in ("", "tv") or (
            roster.people[self.member_id].gm and self.guise in others
        )

    def people(self, roster: Roster) -> tuple[Person, Person]:
        """The member, and the person whom they see the room as."""
        member = roster.people[self.member_id]
        if not self.guise:
            return member, member
        return member, TV if self.guise == "tv" else roster.people[int(self.guise)]

    def reader(self, roster: Roster, state: Battle) -> Reader:
        member, person = self.people(roster)
        return Reader(roster.audience(person, state), (member, person))
