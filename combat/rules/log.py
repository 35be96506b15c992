"""The battle's log. Public and private words are written together, and parted for each reader."""

from msgspec.structs import replace

from combat.rules.terms import Post, Record

Sides = frozenset[str]
Audience = Sides | None  # reads only what all of its sides may; None is the GM
GM_ONLY: Sides = frozenset()
Variants = tuple[tuple[Sides, str], ...]  # in place of the GM's words: the first that one may read


class Word(Record, frozen=True):
    text: str
    strong: bool = False
    sides: Sides | None = None  # who may read it; None is everyone
    otherwise: str = ""  # what the others read
    variants: Variants = ()


Text = tuple[Word, ...]


class Die(Record, frozen=True):
    sides: int
    face: int
    kept: bool = True


class Row(Record, frozen=True):
    """One roll or one consequence: "Attack, best of 2d20: 6 17, +7 = 24, against AC 15"."""

    label: str
    text: Text = ()
    note: str = ""
    dice: tuple[Die, ...] = ()
    bonus: int = 0
    total: int | None = None
    typed: bool = False  # from a player's own dice
    sources: Text = ()  # each bonus and each source of advantage
    status: Text = ()  # what its subject has become
    rule: str = ""
    sides: Sides | None = None
    secret: bool = False  # no player could read it
    labels: Variants = ()


class Entry(Record, frozen=True):
    text: Text
    rule: str = ""
    rows: tuple[Row, ...] = ()
    verdict: str = ""
    success: bool = False
    post: Post | None = None  # of whoever acted
    shot: Text = ()  # the ids of the attacker and the target, for the board to show
    sides: Sides | None = None
    secret: bool = False  # no player could read it

    @property
    def is_secret(self) -> bool:
        return self.secret or self.sides == GM_ONLY


def may_read(audience: Audience, sides: Sides | None) -> bool:
    return audience is None or sides is None or bool(audience and audience <= sides)


def told(entry: Entry, audience: Audience) -> Entry | None:
    """An entry with all that the audience may not know taken out, or None if that is all of it."""
    if audience is None:
        return entry
    if not may_read(audience, entry.sides):
        return None
    rows = tuple(
        replace(
            row,
            label=_variant(row.labels, audience, row.label),
            text=read(row.text, audience),
            sources=read(row.sources, audience),
            status=read(row.status, audience),
            sides=None,
            secret=False,
            labels=(),
        )
        for row in entry.rows
        if may_read(audience, row.sides)
    )
    text, shot = read(entry.text, audience), read(entry.shot, audience)
    shot = shot if len(shot) == 2 else ()
    return replace(entry, text=text, rows=rows, shot=shot, sides=None, secret=False)


def read(text: Text, audience: Audience) -> Text:
    words = (Word(_spelling(word, audience), word.strong) for word in text)
    return tuple(word for word in words if word.text)


def _spelling(word: Word, audience: Audience) -> str:
    if not may_read(audience, word.sides):
        return word.otherwise
    return _variant(word.variants, audience, word.text) if word.variants else word.text


def _variant(variants: Variants, audience: Audience, usual: str) -> str:
    if audience is None:
        return usual
    return next((text for sides, text in variants if audience <= sides), usual)


def plain(text: Text) -> str:
    return "".join(word.text for word in text)
