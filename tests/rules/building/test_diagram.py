import pytest

from combat.rules.building.diagram import Plan, deck, draw
from combat.rules.ships.design import Deck, Hull, Label


def test_a_diagram_gives_squares_and_edges():
    text = """
        ~ . M
         +-+:
        c/1|W .
    """
    assert deck("Main", text, labels=("Cabin",)) == Deck(
        "Main",
        True,
        (" .M", "c..."),
        walls=((1, 1, 2, 1), (2, 1, 2, 2)),
        doors=((1, 1, 1, 2),),
        slits=((2, 1, 3, 1),),
        labels=(Label("Cabin", 1, 1),),
    )


def test_weapons_are_named_for_where_they_stand():
    text = """
        . . B B B B . .
        K K B B B B N N
        K K . . . . N N
        W . . . . . . .
    """
    stations = draw("Ship", Hull(), Plan("Main", text)).stations

    assert [(s.id, s.name, s.x, s.facing, len(s.crew)) for s in stations] == [
        ("wheel", "Wheel", 0, 0, 1),
        ("w1", "Bow mangonel", 6, 0, 5),
        ("w2", "Port ballista 1", 4, 3, 3),
        ("w3", "Port ballista 2", 2, 3, 3),
        ("w4", "Stern cannon", 0, 2, 3),
    ]


@pytest.mark.parametrize(("text", "cause"), [("B B\nB .", "2 × 2"), (". .\n . .", "out of line")])
def test_a_slip_of_the_pen_is_named(text, cause):
    with pytest.raises(ValueError, match=cause):
        draw("Ship", Hull(), Plan("Main", text))
