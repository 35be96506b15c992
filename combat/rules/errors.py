"""How the rules say no."""


class Refusal(Exception):
    """Something can't be done. The message says why, in words fit for whoever asked."""


def require(condition: object, reason: str) -> None:
    if not condition:
        raise Refusal(reason)
