"""How the rules say no."""


class Refusal(Exception):
    """Something can't be done. The message says why, in words fit for whoever asked."""


class Unfinished(Refusal):
    """It could be done, given an input that it lacks."""


def need(given: object, request: str) -> None:
    if not given:
        raise Unfinished(request)


def require(condition: object, reason: str) -> None:
    if not condition:
        raise Refusal(reason)
