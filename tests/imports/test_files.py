import json
import os
import random
import subprocess
from contextlib import suppress

import msgspec
import pytest

from combat.content.ships import STOCK
from combat.imports.design_file import FORMAT, VERSION, DesignFile
from combat.imports.files import MOST_BYTES
from combat.imports.finds import Haul
from combat.imports.summary import summaries
from combat.rules.errors import Refusal
from tests.imports import samples
from tests.imports.samples import HOMEBREW, read
from tests.launcher import SPELLJAM

CHANGES = {
    "action": [{"mode": "replaceArr", "replace": "Barb", "items": "x"}],
    "*": {"mode": "replaceTxt", "replace": "a", "with": "b"},
}
CASTING = {
    "name": "Spellcasting",
    "daily": {"1e": ["a"]},
    "spells": {"1": {"slots": 2, "spells": ["b"]}},
}
FILES = {
    "monsters": {
        "monster": [
            samples.monster(spellcasting=[CASTING]),
            {"name": "B", "_copy": {"name": "Glass Ray", "source": "Drift", "_mod": CHANGES}},
        ]
    },
    "vehicle": samples.vehicle(dimensions=["40 ft.", "15 ft."]),
    "srd": [samples.srd_monster()],
    "map": samples.cabin_map(),
    "character": {"data": samples.character(inventory=[samples.RAPIER, samples.HALF_PLATE])},
    "design": json.loads(msgspec.json.encode(DesignFile(FORMAT, VERSION, STOCK["heron"]))),
}
JUNK = [
    None, True, 0, -1, 7, 0.5, 10**30, 1e308, float("nan"), "", " ", "x" * 300, "\ud800", "\0", "²",
    "{@hit", "999d999", [], [[]], [None], ["a", 1], {}, {"name": {}}, {"special": []}, {"x": 1},
]  # fmt: skip


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be"])
@pytest.mark.parametrize("data", FILES.values(), ids=FILES)
def test_a_file_saved_on_windows_reads_like_a_clean_one(data, encoding):
    saved = json.dumps(data, indent=4, ensure_ascii=False).replace("\n", "\r\n")
    assert read(saved.encode(encoding)) == read(data)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (HOMEBREW.read_bytes()[:900], "cut off"),
        (b'{"a": 1,, "b": 2222222}', "line 1, column 9"),
        (b'{"a": 1,}', "stray comma"),
        (b"name,hp", "begins “name,hp”"),
        (b"%PDF-1.7", "PDF"),
        (b"<!doctype html>", "web page"),
        ('{"name": "Zoë"}'.encode("cp1252"), "UTF-8"),
        (b"[" * 100_000, "nested"),
        (b'{"shopping": []}', "no kind that is known"),
        (b'{"success": false, "data": null}', "Make the character public"),
        (b'{"_meta": {}, "object": [{}]}', "“object” list"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_wrong_file_is_refused_with_the_cause(content, cause):
    with pytest.raises(Refusal, match=cause):
        read(content)


def test_an_oversized_file_is_refused():
    with pytest.raises(Refusal, match="64 MB"):
        read(bytes(MOST_BYTES + 1))


def places(data):
    for key in list(data) if isinstance(data, dict) else range(len(data)):
        yield data, key
        if isinstance(data[key], dict | list):
            yield from places(data[key])


def mangled(data, chance):
    data = json.loads(json.dumps(data))
    for holder, key in chance.sample(list(places(data)), chance.randint(1, 2)):
        if isinstance(holder, dict) and chance.random() < 0.2:
            del holder[key]
        else:
            holder[key] = chance.choice(JUNK)
    return data


@pytest.mark.parametrize("data", FILES.values(), ids=FILES)
def test_a_mangled_file_is_refused_or_gives_something_that_can_be_stored(data):
    chance, understood = random.Random(8), 0
    for _ in range(300):
        with suppress(Refusal):
            haul = read(mangled(data, chance))
            assert msgspec.msgpack.decode(msgspec.msgpack.encode(haul), type=Haul) == haul
            understood += len(summaries(haul))
    assert understood


def inspect(path, folder):
    environment = os.environ | {"SPELLJAM_DATA_DIR": str(folder)}
    command = [*SPELLJAM, "inspect", str(path)]
    return subprocess.run(command, env=environment, capture_output=True, text=True)


def test_inspect_prints_only_json_and_needs_no_data_folder(tmp_path):
    done = inspect(HOMEBREW, tmp_path / "data")
    ship, ray, _ = json.loads(done.stdout)
    assert (done.returncode, done.stderr, list(tmp_path.iterdir())) == (0, "", [])
    assert sorted(ship["weapons"]) == ["Ballista", "Ballista", "Mangonel"]
    assert "Thug" in ship["warnings"][-1]
    assert ray == {
        "kind": "creature",
        "name": "Glass Ray",
        "ac": 14,
        "hp": 95,
        "speed": 70,
        "warnings": [],
    }


def test_inspect_fails_with_the_cause(tmp_path):
    done = inspect(tmp_path / "absent.json", tmp_path)
    assert (done.returncode, done.stdout) == (1, "")
    assert "No such file" in done.stderr
