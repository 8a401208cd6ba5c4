"""Users' names and values as they appear in messages: quoted, and cut short."""

from collections.abc import Callable, Collection, Iterable, Sequence
from difflib import get_close_matches
from itertools import islice
from typing import Any


def quoted(value: Any) -> str:
    """A cell or a name in quotes, cut short enough for a message."""
    text = str(value)
    return repr(text if len(text) <= 50 else text[:47] + "...")


def in_full(name: object) -> str:
    """A name in quotes and uncut, where it must be told from others that begin alike."""
    return repr(str(name))


def listed(items: Collection[Any], most: int = 5, spell: Callable[[Any], str] = str) -> str:
    """The first few items, and how many more there are."""
    more = f" and {len(items) - most:,} more" if len(items) > most else ""
    return ", ".join(map(spell, islice(items, most))) + more


def in_words(names: Iterable[str]) -> str:
    """All the names, as a sentence lists them.

    >>> in_words("ABC"), in_words("A")
    ('A, B and C', 'A')
    """
    *others, last = names
    return f"{', '.join(others)} and {last}" if others else last


def listing(values: Collection[Any], most: int = 12) -> str:
    """As `listed`, with each value spelled as it would be typed in Python."""
    return listed(values, most, repr)


def no_such(kind: str, name: Any, names: Sequence[Any]) -> ValueError:
    """The error for an unknown column or sheet, with the nearest match if there is one."""
    folded = {str(known).casefold(): known for known in names}
    wanted = " ".join(str(name).split()).casefold()
    near = get_close_matches(wanted, folded, n=1) or [key for key in folded if wanted in key]
    hint = f" Did you mean {folded[near[0]]!r}?" if near else ""
    choices = listed(names, 20, quoted)
    return ValueError(f"There is no {kind} {name!r}.{hint} The {kind}s are {choices}.")
