"""A ship between battles: the voyage page, and the orders that the GM gives there."""
