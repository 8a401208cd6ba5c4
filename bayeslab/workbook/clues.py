"""What a wrong answer's value shows by itself, when no known mistake matches it."""

from collections.abc import Callable, Mapping, Sequence, Set
from typing import Any

import numpy as np

from bayeslab._messages import listed
from bayeslab.workbook.compare import Match, Tolerance, match, numbers, same_shape
from bayeslab.workbook.diagnose import quote

NOT_IT = "That is not it."
CLOSE = (
    "It is close. Check that each number in your formula is the one that the question "
    "means, and keep all digits until the end."
)
IMPOSSIBLE = "That is impossible, since a probability lies between 0 and 1."
# (the answer over the right one, the relative tolerance, the slip that this shows)
WRONG_FACTORS = [
    (100.0, 0.01, "That looks like a percentage. Give it as a fraction of 1."),
    *(
        (10.0**k, 0.002, "The digits are right, but the decimal point is misplaced.")
        for k in (-3, -2, -1, 1, 3)
    ),
    (-1.0, 0.01, "The size is right. Look again at the signs."),
]
CLOSE_RTOL = 0.03  # many slips come this near
_PROPERTIES: list[tuple[Callable[[Any], Any], str]] = [
    (lambda a: a.size > 1 and np.isclose(a.sum(), 1), "Your numbers do not add up to 1."),
    (lambda a: a.ndim == 2 and np.allclose(a.sum(axis=1), 1), "Your rows do not add up to 1."),
    (
        lambda a: a.ndim == 2 and a.shape == a.T.shape and np.allclose(a, a.T),
        "Your matrix is not symmetric.",
    ),
    (lambda a: np.isfinite(a).all(), "Infinity comes from an overflow, log(0) or a division by 0."),
]


def wrong_form(answer: Any, target: Any) -> str | None:
    """How the answer differs from the target in kind or shape, if it does."""
    if answer is None:
        return "It is `None`. A function without `return` gives that, and so does `print`."
    if isinstance(target, Mapping):
        if hasattr(answer, "items"):
            return None
        return "A dict is wanted."
    wanted, given = numbers(target), numbers(answer)
    if isinstance(target, bool | np.bool_):
        return None if given is not None and given.size == 1 else "Give `True` or `False`."
    if isinstance(target, str) and not isinstance(answer, str):
        return "Text in quotes is wanted."
    if wanted is None:
        return None
    if given is None:
        items = answer if isinstance(answer, list | tuple) else [answer]
        if any(isinstance(v, complex | np.ndarray) and np.iscomplexobj(v) for v in items):
            return "It holds complex numbers, and only real ones are wanted."
        return (
            "A number is wanted." if wanted.size == 1 else "A list or array of numbers is wanted."
        )
    if not same_shape(given, wanted):
        if wanted.size == 1:
            return f"It holds {given.size} numbers, where a single number is wanted."
        return f"Its shape is {given.shape}, which is not the shape asked for."
    if np.isnan(given).any() and not np.isnan(wanted).any():
        return "It holds NaN, which comes from a NaN, 0/0, inf - inf, or a negative's log or root."
    return None


def near_miss(answer: Any, target: Any, only_sure: bool = False) -> str | None:
    """A slip that can happen in any exercise, if the numbers show one."""
    wanted, given = numbers(target), numbers(answer)
    if wanted is None or given is None or not same_shape(given, wanted):
        return None
    if np.asarray(target).dtype.kind != "f":
        return None
    wanted, given = wanted.ravel(), given.ravel()
    for factor, rtol, slip in WRONG_FACTORS:
        if np.allclose(given, factor * wanted, rtol=rtol, atol=0):
            return slip
    if wanted.size > 1 and np.allclose(given[::-1], wanted, rtol=0.01, atol=0):
        return "These are the right numbers in the wrong order."
    if not only_sure and np.allclose(given, wanted, rtol=CLOSE_RTOL, atol=0):
        return CLOSE
    return None


def impossible(answer: Any) -> str | None:
    """For an answer that is a probability, or several."""
    given = numbers(answer)
    if given is None or not ((given < 0) | (given > 1)).any():
        return None
    return IMPOSSIBLE


def wrong_members(answer: Any, target: Any) -> str | None:
    """For a set: which of her members do not belong, and how many are missing."""
    if not isinstance(target, Set) or not isinstance(answer, Set | list | tuple):
        return None

    def is_in(item: Any, items: Any) -> bool:
        return any(match({item}, {other}, Tolerance(0)) for other in items)

    extra = [item for item in answer if not is_in(item, target)]
    for item in extra:
        if isinstance(item, str) and "," in item:
            return f"{quote(item)} is one piece of text. Give each name its own quotes."
    missing = sum(not is_in(item, answer) for item in target)
    sentences = []
    if extra:
        members = listed(sorted(map(quote, extra)), 8)
        sentences.append(f"{members} {'do' if extra[1:] else 'does'} not belong.")
    if missing:
        sentences.append("One member is missing." if missing == 1 else "Some members are missing.")
    return " ".join(sentences) or None


def right_entries(answer: Any, target: Any, tolerance: Tolerance) -> str | None:
    """Which entries are wrong, if some are right. Those of a matrix are its rows."""
    if isinstance(target, Mapping) and isinstance(answer, Mapping):
        pairs = {quote(key): (answer.get(key), value) for key, value in target.items()}
    elif all(isinstance(v, tuple | list | np.ndarray) and np.iterable(v) for v in (answer, target)):
        same = len(answer) == len(target)
        pairs = {f"`[{i}]`": (answer[i], value) for i, value in enumerate(target) if same}
    else:
        return None
    wrong = [place for place, pair in pairs.items() if match(*pair, tolerance) < Match.ROUNDED]
    if not 0 < len(wrong) < len(pairs):
        return None
    subject = f"entries {listed(wrong, 6)} are" if wrong[1:] else f"entry {wrong[0]} is"
    return f"Only {subject} wrong."


def broken_property(result: Any, targets: Sequence[Any]) -> str | None:
    """A property that the right result has for every input, and that this result lacks."""
    given, wanted = numbers(result), [numbers(target) for target in targets]
    for holds, sentence in _PROPERTIES if given is not None else ():
        if all(array is not None and holds(array) for array in wanted) and not holds(given):
            return sentence
    return None


def constant_error(results: Sequence[Any], targets: Sequence[Any]) -> str | None:
    """Whether a function's results are out by the same amount on every input."""
    pairs = [(numbers(one), numbers(other)) for one, other in zip(results, targets, strict=True)]
    if not all(a is not None and b is not None and same_shape(a, b) for a, b in pairs):
        return None
    given, wanted = (np.concatenate(list(map(np.ravel, side))) for side in zip(*pairs, strict=True))
    with np.errstate(all="ignore"):
        errors = {"factor": (given / wanted)[wanted != 0], "amount": given - wanted}
    for word, error in errors.items():
        is_telling = error.size > 2 and np.isfinite(error).all() and error[0] != 0
        if is_telling and np.allclose(error, error[0], atol=0):
            return f"Every result is out by the same {word}, so look at the constants and signs."
    return None


def size(value: Any) -> int:
    """How many numbers and words a value holds."""
    if isinstance(value, Mapping):
        value = list(value.values())
    return sum(map(size, value)) if isinstance(value, list | tuple) else int(np.size(value))


def with_slip(message: str, slip: str) -> str:
    """A message that now starts by naming the slip, and so needs no vague words."""
    return f"{slip}\n" + message.replace(f" {NOT_IT}", "").replace(f" {CLOSE}", "")
