"""What an archive holds. A field is listed here or left out on purpose; a test sees to that."""

from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from typing import Annotated, Any, Literal

import msgspec
from django.db import models
from msgspec import Meta

from combat import upgrades
from combat.campaigns.fields import RecordField
from combat.campaigns.models import Campaign, Character, Invitation, Member, Monster, Picture
from combat.desk.models import Forecast, Receipt, Upload
from combat.rooms.models import Battle, Claim, Copy, Remark, Step
from combat.rules.sheets import Slots
from combat.rules.state import Options
from combat.rules.terms import Amount
from combat.shipyard.models import Berth, CampaignShip, Crew, LogEntry, ShipDesign, Snapshot

FORMAT, VERSION = "spelljam-campaign", upgrades.VERSION
MANIFEST = "campaign.json"

Key = Annotated[str, Meta(pattern=r"^[a-zA-Z0-9_-]{1,16}\Z")]
Count = Annotated[int, Meta(ge=0, lt=2**31)]
Plain = dict[str, Any]
BY_COLUMN: dict[str, Any] = {
    "BooleanField": bool,
    "DateTimeField": Annotated[datetime, Meta(tz=True)],
    "ForeignKey": int,
    "OneToOneField": int,
    "PositiveIntegerField": Count,
}


@dataclass(frozen=True)
class Table:
    name: str
    model: Any
    to_campaign: str
    kept: str
    left_out: str = ""
    most: int = 2000  # rows in an upload
    types: dict[str, Any] = field(default_factory=dict)  # where the column doesn't say enough

    @cached_property
    def columns(self) -> list[Any]:
        return [self.model._meta.get_field(name) for name in self.kept.split()]

    @cached_property
    def row(self) -> type[msgspec.Struct]:
        """A row as it is written, which checks it as it is read."""
        fields = [(column.name, self._type(column)) for column in self.columns]
        return msgspec.defstruct(self.name, [("id", int), *fields], forbid_unknown_fields=True)

    def _type(self, column: models.Field[Any, Any]) -> Any:
        kind: Any
        if column.name in self.types:
            kind = self.types[column.name]
        elif isinstance(column, RecordField):
            kind = column.record
        elif not isinstance(column, models.CharField | models.TextField):
            kind = BY_COLUMN[column.get_internal_type()]
        elif column.choices:
            kind = Literal[(*(str(value) for value, _ in column.flatchoices), *[""] * column.blank)]
        else:
            kind = Annotated[str, Meta(max_length=column.max_length)]
        return kind | None if column.null else kind


OPTIONS = " ".join(Options.__struct_fields__)
# Each comes after those that it refers to.
TABLES = (
    Table("campaigns", Campaign, "pk", f"name notes secret_notes archived created {OPTIONS}"),
    Table("members", Member, "campaign", "campaign name role own_dice reactions removed joined",
          left_out="user token is_creator"),
    Table("characters", Character, "campaign",
          "campaign key name sheet post player hp temporary slots exhaustion dead",
          types={"key": Key, "slots": Slots, "exhaustion": Annotated[int, Meta(ge=0, le=6)]}),
    Table("monsters", Monster, "campaign", "campaign name sheet", most=50_000),
    Table("designs", ShipDesign, "campaign",
          "campaign name design revision author updated editor shared asker declined"),
    Table("ships", CampaignShip, "campaign",
          "campaign key name source design hp temporary charges reserve fish day lost",
          types={"key": Key, "hp": dict[Key, Amount], "temporary": dict[Key, Count]}),
    Table("crew", Crew, "ship__campaign", "ship key name grade trained station hp",
          most=50_000, types={"key": Key}),
    Table("berths", Berth, "ship__campaign", "character ship"),
    Table("log", LogEntry, "ship__campaign", "ship day text", most=50_000),
    Table("battles", Battle, "campaign", "campaign name created ended written_back"),
    Table("claims", Claim, "battle__campaign", "battle ship character"),
    Table("copies", Copy, "battle__campaign", "battle digest data",
          most=50_000, types={"data": Plain}),
    Table("steps", Step, "battle__campaign",
          "battle version command_id group actor command dice log undone_by snapshot created",
          most=200_000,
          types={"command": Plain, "dice": list[int], "log": list[Plain] | Plain,
                 "snapshot": Plain}),
    Table("remarks", Remark, "battle__campaign", "battle key after speech created", most=200_000),
    Table("pictures", Picture, "campaign", "campaign key", left_out="file", types={"key": Key}),
)  # fmt: skip
# Live links, the builder's undo history, files that await their preview, forecasts and responses.
LEFT_OUT = (Invitation, Snapshot, Upload, Forecast, Receipt)

Manifest: Any = msgspec.defstruct(
    "Manifest",
    [("format", str), ("version", int), *((t.name, list[t.row]) for t in TABLES)],  # type: ignore[name-defined]
    forbid_unknown_fields=True,
)


def picture_name(key: str) -> str:
    return f"pictures/{key}.webp"
