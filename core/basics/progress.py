"""How long work reports to its caller."""

from collections.abc import Callable

type Tick = Callable[[float | None], None]
"""Called often with the share done, or None where that is unknown. It may raise to cancel the work."""


def unwatched(share: float | None) -> None:
    """The tick of work that nobody watches."""
