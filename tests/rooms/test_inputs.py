from typing import Annotated

import pytest
from msgspec import Meta

from combat.rooms.commands import Reply
from combat.rooms.inputs import read
from combat.rules.actions import ACTIONS
from combat.rules.errors import Refusal
from combat.rules.state import Place
from combat.rules.terms import Name, Record


def action(op, **fields):
    return read(fields, ACTIONS[op])


def test_dotted_names_nest_and_one_value_makes_a_list():
    place = {"to.ship": "", "to.deck": "0", "to.x": " −15", "to.y": "+1,200"}
    put = action("put", targets="heron", heading="", force="on", **place)
    assert (put.targets, put.to) == (("heron",), Place("", 0, -15, 1200))
    assert (put.heading, put.force) == (None, True)


@pytest.mark.parametrize("faces", ["6 17", "6,17", " 06, 17 ", ["6", "", "17"], {"1": 17, "0": 6}])
def test_dice_as_people_type_them(faces):
    assert read({"question": "q", "faces": faces}, Reply).faces == (6, 17)


class Rock(Record, frozen=True):
    radius: Annotated[int, Meta(ge=0, le=10_000)]
    name: Name = ""
    faces: tuple[int, ...] = ()


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"radius": "lots"}, "“lots” isn’t a number."),
        ({"radius": "1.5"}, "Radius must be a whole number."),
        ({"radius": 2**64}, "A number can be at most 1,000,000,000."),
        ({"radius": "-1"}, "Radius must be at least 0."),
        ({"radius": "20,000"}, "Radius can be at most 10,000."),
        ({"radius": "1e3"}, "“1e3” isn’t a number."),
        ({"radius": " "}, "Radius can’t be blank."),
        ({}, "Radius is missing."),
        ({"radius": 1, "faces": "6 1.5"}, "Each die must be a whole number."),
        ({"radius": 1, "name": "x" * 81}, "Name can be at most 80 characters long."),
        ({"radius": 1, "colour": "red"}, "There is no field called “colour”."),
        ({"radius": 1, "radius.x": 2}, "“radius.x” is given twice."),
        ({"radius": 1, "name": "a\0"}, "Text can’t hold a null character."),
    ],
)
def test_a_bad_field_gets_a_plain_sentence(fields, reason):
    with pytest.raises(Refusal) as refusal:
        read(fields, Rock)
    assert str(refusal.value) == reason
