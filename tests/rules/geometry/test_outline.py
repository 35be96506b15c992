from hypothesis import given, settings
from hypothesis import strategies as st

from combat.rules.geometry.grid import squares_of
from combat.rules.geometry.outline import boundary, outline

BLOTS = st.sets(st.tuples(st.integers(0, 9), st.integers(0, 6)), min_size=1, max_size=55)


def winding(loops, at):
    """How many times the loops go round a point."""
    turns = 0
    for loop in loops:
        for a, b in zip(loop, loop[1:] + loop[:1], strict=True):
            if (a.imag <= at.imag) != (b.imag <= at.imag):
                x = a.real + (at.imag - a.imag) / (b - a).imag * (b - a).real
                turns += (x > at.real) * (1 if b.imag > a.imag else -1)
    return turns


def flattened(line):
    def along(curve, t):
        a, b, c, d = curve
        return (1 - t) ** 3 * a + 3 * (1 - t) ** 2 * t * b + 3 * (1 - t) * t**2 * c + t**3 * d

    return [[along(curve, n / 8) for curve in loop for n in range(8)] for loop in line.loops]


@settings(derandomize=True, max_examples=60, deadline=None)
@given(BLOTS)
def test_the_boundary_holds_exactly_the_squares(squares):
    loops = boundary(squares)
    inside = {
        (x, y) for x, y in squares_of((0, 0, 10, 7)) if winding(loops, x + y * 1j + 0.5 + 0.5j)
    }
    assert inside == squares


@settings(derandomize=True, max_examples=60, deadline=None)
@given(BLOTS)
def test_the_hull_cuts_no_square(squares):
    loops = flattened(outline(squares))
    for x, y in squares:
        for corner in (0.1 + 0.1j, 0.9 + 0.1j, 0.1 + 0.9j, 0.9 + 0.9j):
            assert winding(loops, complex(x, y) + corner) > 0


def test_twin_hulls_each_get_a_prow_and_keep_the_gap_between():
    squares = {*squares_of((0, 0, 12, 2)), *squares_of((0, 5, 12, 2)), *squares_of((2, 2, 3, 3))}
    line = outline(squares, bow=7)
    assert sorted(round(prow.imag) for prow in line.prows) == [1, 6]
    assert winding(flattened(line), 9 + 3.5j) == 0


def test_a_hole_stays_open():
    line = outline(set(squares_of((0, 0, 8, 8))) - set(squares_of((3, 3, 2, 2))))
    assert winding(flattened(line), 4 + 4.01j) == 0
