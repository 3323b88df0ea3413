"""Personal data: where it is in a text, and of which kind.

`finder` decodes the text, has `detectors` run those whose trigger fires, and adds what `memory` knows. A detector goes
by form (`emails`, `phones`, `networks`, `identity_numbers`, `addresses`), by position (`fields`, `tables`,
`signatures`, `accounts`) or by the word lists in `lexicon` (`prose`, `plain_names`, `japanese_names`).
"""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from redactors.personal.finder import ENTITIES, PersonalFinder, warm_up

__all__ = ["ENTITIES", "PersonalFinder", "warm_up"]


def __getattr__(name: str) -> Any:
    """Masking secrets needs only `lexicon`, and should not load the detectors with it."""
    if name not in __all__:
        raise AttributeError(name)
    from redactors.personal import finder

    return getattr(finder, name)
