import pytest

from combat.rooms.commands import Reply
from combat.rooms.inputs import read
from combat.rules.actions import ACTIONS
from combat.rules.errors import Refusal
from combat.rules.state import Place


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


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"value": "lots"}, "“lots” isn’t a number"),
        ({"value": "1.5"}, "expected a whole number for value"),
        ({"value": 2**64}, "at most 1,000,000,000"),
        ({"value": "-1"}, "at least 0 for value"),
        ({"value": "1e3"}, "isn’t a number"),
        ({}, "value is missing"),
        ({"value": 1, "colour": "red"}, "no field called colour"),
        ({"value": 1, "value.x": 2}, "given twice"),
        ({"value": 1, "target": "a\0"}, "null character"),
    ],
)
def test_a_refusal_names_the_cause(fields, reason):
    with pytest.raises(Refusal, match=reason):
        action("set-number", **{"target": "heron", "number": "hp", **fields})
