"""Writing to a terminal."""

import sys
from typing import TYPE_CHECKING, NoReturn

from gateway.display import harmless

if TYPE_CHECKING:
    from rich.console import Console


def warn(message: str) -> None:
    print(f"jev-gateway: {harmless(message)}", file=sys.stderr)


def fail(message: str) -> NoReturn:
    warn(message)
    sys.exit(1)


def console(*, stderr: bool = False) -> "Console":
    """Prints text as it is: no markup, and no wrapping that would break a copied line."""
    from rich.console import Console

    return Console(stderr=stderr, markup=False, emoji=False, highlight=False, soft_wrap=True)
