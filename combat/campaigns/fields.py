"""What the apps' models share: a field for the rules' records, and random names."""

import secrets
import string
from typing import Any, TypeVar

import msgspec
from django.db import models

from combat import stored

R = TypeVar("R", bound=msgspec.Struct)


def new_key() -> str:
    """A short id, safe in a URL and as an element's id."""
    return "".join(secrets.choice(string.ascii_lowercase) for _ in range(8))


def new_token() -> str:
    """The unguessable part of a link."""
    return secrets.token_urlsafe(18)


class RecordField(models.Field[R, R]):
    """One of the rules' records, stored as JSON text. Forms never show it raw."""

    def __init__(self, record: type[R], **options: Any) -> None:
        self.record = record
        options["editable"] = False
        super().__init__(**options)

    def deconstruct(self) -> Any:
        """To a migration it is only text, so that none depends on today's shape of a record."""
        name, _, _, options = super().deconstruct()
        return name, "django.db.models.TextField", [], options

    def clone(self) -> Any:
        return models.TextField(**self.deconstruct()[3])

    def get_internal_type(self) -> str:
        return "TextField"

    def get_default(self) -> Any:
        return super().get_default() or None

    def from_db_value(self, value: str | None, *_: object) -> R | None:
        return self.to_python(value)

    def to_python(self, value: Any) -> R | None:
        record: R | None = value
        if isinstance(value, str):
            record = stored.load(msgspec.json.decode(value), self.record)
        return record

    def get_prep_value(self, value: Any) -> str | None:
        return None if value is None else stored.to_json(value, self.record)

    def value_to_string(self, obj: models.Model) -> str:
        return self.get_prep_value(self.value_from_object(obj)) or ""
