"""Fills in an entry that holds only its changes (`_copy`) to another."""

import re
from collections.abc import Callable
from typing import Any

from msgspec import field

from combat.imports.shapes import Json, Shape, Whole, as_name, listed, shaped
from combat.rules.errors import Refusal, require

MOST_DEPTH, MOST_CHANGES = 10, 100
MOST_TEXT, MOST_COPIED = 200_000, 100_000_000  # characters: in one copy, and at every step of all
TEXT_FIELDS = ("trait", "action", "bonus", "reaction", "legendary", "mythic", "spellcasting")


class Copy(Shape):
    name: str
    source: str = ""
    changes: Json = field(default_factory=dict, name="_mod")
    templates: Any = field(default=None, name="_templates")
    old_template: Any = field(default=None, name="_trait")


class Change(Shape):
    mode: str
    items: Any = None
    names: Any = None
    renames: Any = None
    replace: Any = None
    new: str = field(default="", name="with")
    flags: str = ""
    index: Whole = 0
    prop: str = ""
    value: Any = None


class Originals:
    """The entries of a file, and behind them whatever `elsewhere` knows by name."""

    def __init__(self, entries: list[Any], elsewhere: Callable[[str], Json | None]) -> None:
        self.elsewhere = elsewhere
        self.copied = 0
        self.entries = {
            _key(entry.get("name"), entry.get("source")): entry
            for entry in entries
            if isinstance(entry, dict)
        }

    def whole(self, entry: Json, warnings: list[str], depth: int = 0) -> Json:
        if not entry.get("_copy"):
            return entry
        require(depth < MOST_DEPTH, f"Its copies go round in a circle, or over {MOST_DEPTH} deep.")
        require(self.copied <= MOST_COPIED, "The file’s copies come to too much text.")
        copy = shaped(entry["_copy"], Copy)
        base = self.entries.get(_key(copy.name, copy.source or entry.get("source")))
        if base is None or base is entry:
            base = self.elsewhere(copy.name)
            warnings.append(f"It is built on the {as_name(copy.name)} in the campaign’s bestiary.")
        if base is None:
            original = as_name(f"{copy.name} ({copy.source})" if copy.source else copy.name)
            raise Refusal(f"It is a copy of {original}, which isn’t here. Import that first.")
        whole = self.whole(base, warnings, depth + 1) | {"_versions": None} | entry
        self._weigh(whole)
        for template in listed(copy.templates) + listed(copy.old_template):
            warnings.append(f"The template “{as_name(_name(template))}” isn’t applied.")
        changes = [(key, raw) for key, some in copy.changes.items() for raw in listed(some)]
        require(len(changes) <= MOST_CHANGES, f"It makes over {MOST_CHANGES} changes to its base.")
        for key, raw in changes:
            change = shaped({"mode": raw} if isinstance(raw, str) else raw, Change)
            if not _apply(whole, key, change):
                where = "" if key in "*_" else f" to {as_name(key)}"
                warnings.append(f"The change “{as_name(change.mode)}”{where} isn’t applied.")
            self._weigh(whole)
        return whole

    def _weigh(self, entry: Json) -> None:
        """A small file could otherwise copy its way to a vast one."""
        self.copied += (size := len(str(entry)))
        require(size <= MOST_TEXT, f"As a copy, it comes to over {MOST_TEXT:,} characters.")


def _apply(entry: Json, key: str, change: Change) -> bool:
    if change.mode == "replaceTxt":
        # A pattern from a file could run for ever, so only plain words are replaced.
        words = str(change.replace)
        if not re.fullmatch(r"(?:[^\\^$*+?()\[\]{}|]|\\[b.()+?]){1,200}", words):
            return False
        pattern = re.compile(words, re.IGNORECASE if "i" in change.flags else 0)
        for name in TEXT_FIELDS if key == "*" else (key,):
            entry[name] = _reworded(entry.get(name), pattern, change.new[:100])
    elif change.mode == "remove":
        entry[key] = None
    elif change.mode == "setProp":
        path = [step for step in (key, *change.prop.split(".")) if step not in ("", "*", "_")]
        entry.update(_with(entry, path, change.value) if path else {})
    elif (items := _rearranged(listed(entry.get(key)), change)) is not None:
        entry[key] = items
    else:
        return False
    return True


def _rearranged(old: list[Any], change: Change) -> list[Any] | None:
    new, names = listed(change.items), [_name(item) for item in old]
    if change.mode == "removeArr":
        gone = {_name(item) for item in listed(change.names) + new}
        kept = [item for item in old if _name(item) not in gone]
        return kept if len(kept) < len(old) else None
    if change.mode == "renameArr":
        pairs = shaped(listed(change.renames), list[dict[str, str]])
        to = {pair.get("rename"): pair.get("with") for pair in pairs}
        named = zip(old, names, strict=True)
        return [_with(item, ["name"], to[name]) if name in to else item for item, name in named]
    if change.mode in ("replaceArr", "replaceOrAppendArr"):
        at = change.replace.get("index") if isinstance(change.replace, dict) else None
        at = names.index(change.replace) if change.replace in names else at
        if isinstance(at, int) and 0 <= at < len(old):
            return [*old[:at], *new, *old[at + 1 :]]
        return None if change.mode == "replaceArr" else old + new
    # Repeats do no harm in the lists that "appendIfNotExistsArr" is used on.
    end = len(old)
    places = {
        "prependArr": 0,
        "insertArr": change.index,
        "appendArr": end,
        "appendIfNotExistsArr": end,
    }
    at = places.get(change.mode)
    return None if at is None else [*old[:at], *new, *old[at:]]


def _reworded(entry: Any, pattern: re.Pattern[str], new: str) -> Any:
    if isinstance(entry, str):
        return pattern.sub(new.replace("\\", r"\\"), entry)
    if isinstance(entry, list):
        return [_reworded(item, pattern, new) for item in entry]
    if isinstance(entry, dict):
        return {
            key: value if key in ("name", "type", "ability") else _reworded(value, pattern, new)
            for key, value in entry.items()
        }
    return entry


def _with(entry: Any, path: list[str], value: Any) -> Any:
    if not path:
        return value
    fields = entry if isinstance(entry, dict) else {}
    return fields | {path[0]: _with(fields.get(path[0]), path[1:], value)}


def _name(item: Any) -> str:
    return str(item.get("name") if isinstance(item, dict) else item)


def _key(name: object, source: object) -> tuple[str, str]:
    return str(name).strip().lower(), str(source).strip().lower()
