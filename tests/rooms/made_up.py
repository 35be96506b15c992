"""Fields for any record, as a page might send them or might get them wrong."""

from msgspec import inspect

from combat.rooms.messages import MESSAGES
from combat.rooms.realtime.consumer import COMMANDS

IDS = "tamsin", "sefa", "isolde", "brannock", "quill", "morrow", "heron", "grudge", "heron1"
WORDS = *IDS, "heron.core", "grudge.w1", "w1", "w2", "core", "hull", "party", "pirates", "", "<b>"
NUMBERS = 0, 0, 1, 1, 2, 3, 5, 10, 20, -1, 99, 100_000, 10**12, -(2**63), 2**64
JUNK = None, True, 1.5, 1e308, "NaN", "\0", "x" * 300, "²", [], [[]], {}, {"a": {}}, [None], -1


def shape_of(op):
    return inspect.type_info(COMMANDS[op] if op in COMMANDS else MESSAGES[op].record)


def least(shape):
    """A value with only what is required."""
    match shape:
        case inspect.StructType():
            return {field.name: least(field.type) for field in shape.fields if field.required}
        case inspect.LiteralType():
            return shape.values[0]
        case inspect.IntType() | inspect.FloatType():
            return shape.ge or 0
        case inspect.TupleType():
            return [least(item) for item in shape.item_types]
        case inspect.CollectionType():
            return [least(shape.item_type)] * (shape.min_length or 0)
        case inspect.UnionType():
            return least(shape.types[0])
        case inspect.DictType():
            return {}
    return {inspect.BoolType: False}.get(type(shape), "x")


def any_value(shape, chance, junk):
    """Of the right shape but seldom sensible; `junk` is the share of parts that are neither."""
    if chance.random() < junk:
        return chance.choice(JUNK)
    match shape:
        case inspect.StructType():
            given = (f for f in shape.fields if f.required or chance.random() < 0.3)
            return {field.name: any_value(field.type, chance, junk) for field in given}
        case inspect.LiteralType():
            return chance.choice(shape.values)
        case inspect.IntType() | inspect.FloatType():
            return chance.choice(NUMBERS)
        case inspect.TupleType():
            return [any_value(item, chance, junk) for item in shape.item_types]
        case inspect.CollectionType():
            return [any_value(shape.item_type, chance, junk) for _ in range(chance.randrange(3))]
        case inspect.UnionType():
            return any_value(chance.choice(shape.types), chance, junk)
        case inspect.DictType():
            return {chance.choice(WORDS): any_value(shape.value_type, chance, junk)}
        case inspect.BoolType():
            return chance.random() < 0.5
    return chance.choice(WORDS)
