"""The kinds of exercise. Each reads the reader's variables and judges them.

Messages and hints are plain text, with code in `backticks`.
"""

import inspect
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from bayeslab._calls import Raised, call
from bayeslab.workbook.clues import (
    NOT_IT,
    broken_property,
    constant_error,
    impossible,
    near_miss,
    right_entries,
    size,
    wrong_form,
    wrong_members,
)
from bayeslab.workbook.compare import Match, Tolerance, is_round, match, numbers, worst
from bayeslab.workbook.diagnose import code, quote, written
from bayeslab.workbook.feedback import Status, Verdict

MORE_DIGITS = "That is rounded too far to tell right from wrong. Give at least three digits."


@dataclass(frozen=True)
class Mistake:
    """The `answer` that a misconception leads to, and a `message` that names the misconception.

    In an `Example` exercise, `when` recognises the mistake and `answer` is one instance of it.
    In homework, the mistake earns the fraction `credit` of the points.
    """

    answer: Any
    message: str
    when: Callable[..., Any] | None = None
    _: KW_ONLY
    credit: float = 0.0


@dataclass(frozen=True)
class Exercise:
    """What all kinds share. `name` is also the variable or function that holds the answer."""

    name: str
    _: KW_ONLY
    mistakes: Sequence[Mistake] = ()
    hints: Sequence[str] = ()
    praise: str = ""  # said after a right answer: what it shows

    @property
    def variables(self) -> tuple[str, ...]:
        """The names that the reader assigns."""
        return (self.name,)

    def check(self, namespace: Mapping[str, object]) -> Verdict:
        """Judge the answer found among the reader's variables."""
        for variable in self.variables:
            if variable not in namespace:
                advice = "Keep that name for your answer, and run the cell that defines it."
                return Verdict(Status.BLANK, f"There is no `{variable}` yet. {advice}")
            if namespace[variable] is ...:
                return Verdict(Status.BLANK, f"Replace the `...` of `{variable}` with your answer.")
        values = {variable: namespace[variable] for variable in self.variables}
        try:
            return self.judge(values.get(self.name, values))
        except Exception as error:  # an object so odd that even comparing it fails
            problem = code(f"{type(error).__name__}: {error}")
            return Verdict(Status.WRONG, f"The answer is not of the kind asked for ({problem}).")

    def judge(self, answer: object) -> Verdict:
        """Judge an answer: one value, or {variable: value} if there are several variables."""
        raise NotImplementedError

    def _right(self, evidence: str) -> Verdict:
        return Verdict(Status.RIGHT, f"{evidence} {self.praise}".strip())

    def _mistaken(self, index: int) -> Verdict:
        return Verdict(Status.WRONG, self.mistakes[index].message, index)

    def _settle(self, right: Match, wrong: Sequence[Match], evidence: str) -> Verdict | None:
        """Choose between the right answer and the known mistakes, by which fits better."""
        nearest = max(wrong, default=Match.NONE)
        if right == Match.CLOSE or (right == Match.ROUNDED and nearest < right):
            return self._right(evidence)
        if nearest > right and nearest >= Match.ROUNDED:
            return self._mistaken(wrong.index(nearest))
        return Verdict(Status.WRONG, MORE_DIGITS) if right else None


@dataclass(frozen=True)
class Value(Exercise):
    """The answer is a number, array, text, truth value, set or dict equal to `expected`.

    Floats may be off by `rtol` or `atol`, or be rounded to two digits or more unless
    `rounding` is False. Integers must be exact. `canonical`, applied to both sides first,
    removes differences that do not matter, such as order or an eigenvector's sign. If the
    answer is a `probability`, or several, a number outside 0 to 1 is said to be impossible.
    """

    expected: Any
    _: KW_ONLY
    rtol: float = 1e-3
    atol: float = 0.0
    rounding: bool = True
    canonical: Callable[[Any], Any] | None = None
    probability: bool = False

    def judge(self, answer: object) -> Verdict:
        right = self.agreement(answer, self.expected)
        wrong = [self.agreement(answer, mistake.answer) for mistake in self.mistakes]
        if right == Match.COARSE:  # one digit tells a mistake no better, unless it is just that
            wrong = [self._exact.agreement(answer, mistake.answer) for mistake in self.mistakes]
        verdict = self._settle(right, wrong, self._echo(answer))
        return verdict or Verdict(Status.WRONG, self._diagnose(answer))

    def doubt(self, namespace: Mapping[str, object]) -> Verdict | None:
        """For an accepted answer that may only be near by luck. Homework does not ask this."""
        answer, exact = namespace.get(self.name), self._exact
        if answer is None or exact.agreement(answer, self.expected):
            return None
        if is_round(answer) and self.agreement(answer, self.expected) is Match.ROUNDED:
            return Verdict(Status.WRONG, MORE_DIGITS)
        same = (i for i, m in enumerate(self.mistakes) if exact.agreement(answer, m.answer))
        return next(map(self._mistaken, same), None)

    @property
    def _exact(self) -> "Value":
        return replace(self, rtol=1e-7, atol=0, rounding=False)

    def agreement(self, answer: object, target: object) -> Match:
        """How well an answer agrees with a target, within this exercise's tolerances."""
        if self.canonical:
            answer, target = call(self.canonical, [answer]), self.canonical(target)
        return match(answer, target, Tolerance(self.rtol, self.atol, self.rounding))

    def _echo(self, answer: Any) -> str:
        return f"`{self.name}` is {quote(answer)}."

    def _diagnose(self, answer: Any) -> str:
        return f"{self._echo(answer)} {self._reason(answer, self.expected)}"

    def _reason(self, answer: Any, target: Any) -> str:
        tolerance = Tolerance(self.rtol, self.atol, self.rounding)
        by_entry = not self.canonical and right_entries(answer, target, tolerance)
        return (
            wrong_form(answer, target)
            or near_miss(answer, target)
            or (self.probability and not impossible(target) and impossible(answer))
            or wrong_members(answer, target)
            or by_entry
            or NOT_IT
        )


@dataclass(frozen=True)
class Values(Value):
    """Several variables at once: `expected` is {variable: value}, and `name` is not among them.

    A mistake's answer is a dict too, of just the variables that reveal it.
    """

    @property
    def variables(self) -> tuple[str, ...]:
        return tuple(self.expected)

    def agreement(self, answer: Any, target: Any) -> Match:
        return min(Value.agreement(self, answer[key], value) for key, value in target.items())

    def _echo(self, answer: Any) -> str:
        return _listing(answer)

    def _diagnose(self, answer: Any) -> str:
        sentences = []
        for key, value in self.expected.items():
            if self.agreement(answer, {key: value}) >= Match.ROUNDED:
                sentences.append(f"`{key}` is right.")
            else:
                reason = self._reason(answer[key], value)
                sentences.append(f"`{key}` is {quote(answer[key])}. {reason}")
        return " ".join(sentences)


@dataclass(frozen=True)
class Choice(Value):
    """One of several options, given as text. Every wrong option is one of the `mistakes`."""

    def agreement(self, answer: object, target: object) -> Match:
        return super().agreement(
            answer.strip("(). ") if isinstance(answer, str) else answer, target
        )

    def _diagnose(self, answer: Any) -> str:
        options = sorted([self.expected, *(mistake.answer for mistake in self.mistakes)], key=str)
        return f"{quote(answer)} is not an option. Choose from {', '.join(map(quote, options))}."


@dataclass(frozen=True)
class Function(Exercise):
    """The answer is a function that agrees with `reference` on each tuple of `cases`.

    A mistake's answer is a function too. Where several results are right,
    `canonical(result, *case)` turns each into the same thing. Tolerances are as in `Value`.
    """

    reference: Callable[..., Any]
    cases: Sequence[tuple[Any, ...]]
    _: KW_ONLY
    rtol: float = 1e-5
    atol: float = 0.0
    rounding: bool = True
    canonical: Callable[..., Any] | None = None

    def judge(self, answer: object) -> Verdict:
        if not callable(answer):
            return Verdict(Status.WRONG, f"`{self.name}` should be a function, made with `def`.")
        return self.judge_results(self.results(answer), answer)

    def results(self, function: Callable[..., Any]) -> list[Any]:
        """What the function gives for each case; a `Raised` where it fails."""
        return [call(function, case) for case in self.cases]

    def judge_results(self, results: Sequence[Any], like: Any = None) -> Verdict:
        """Judge a function by its results, which may have been computed elsewhere.

        Messages call the arguments what the function `like` calls them.
        """
        if all(result is ... for result in results):
            return Verdict(Status.BLANK, f"`{self.name}` still returns `...`. Write its body.")
        right = self.agreements(results)
        wrong = [worst(self._matches(results, theirs)) for theirs in self._of_mistakes]
        evidence = f"`{self.name}` passed on all {len(self.cases)} test inputs."
        verdict = self._settle(min(right), wrong, evidence)
        if verdict:
            return verdict
        failing = [i for i, agreement in enumerate(right) if not agreement]
        return self._failing_input(results, min(failing, key=lambda i: size(self.cases[i])), like)

    def agreements(self, results: Sequence[Any]) -> list[Match]:
        """How well each result agrees with the reference's."""
        return list(self._matches(results, self._expected))

    @cached_property
    def _expected(self) -> list[Any]:
        results = self.results(self.reference)
        for case, result in zip(self.cases, results, strict=True):
            if isinstance(result, Raised):
                raise ValueError(f"The reference of {self.name} fails on {written(case)}: {result}")
        return results

    @cached_property
    def _of_mistakes(self) -> list[list[Any]]:
        return [self.results(mistake.answer) for mistake in self.mistakes]

    def _matches(self, results: Sequence[Any], targets: Sequence[Any]) -> Iterator[Match]:
        tolerance = Tolerance(self.rtol, self.atol, self.rounding)
        for case, result, target in zip(self.cases, results, targets, strict=True):
            if isinstance(result, Raised) or isinstance(target, Raised):
                same = getattr(result, "kind", None) == getattr(target, "kind", None)
                yield Match.CLOSE if same else Match.NONE
                continue
            if self.canonical:
                result, target = (call(self.canonical, [r, *case]) for r in (result, target))
            yield match(result, target, tolerance)

    def _failing_input(self, results: Sequence[Any], index: int, like: Any) -> Verdict:
        result, case = results[index], self.cases[index]
        names = _argument_names(like, len(case)) or _argument_names(self.reference, len(case))
        labels = [f"{name}=" for name in names] or [""] * len(case)
        pairs = zip(labels, case, strict=True)
        given = "With " + ", ".join(code(label + written(value)) for label, value in pairs)
        if isinstance(result, Raised):
            where = f" in the line {code(result.line)}" if result.line else ""
            problem = code(f"{result.kind}: {result.message}")
            return Verdict(Status.ERROR, f"{given}, `{self.name}` raised {problem}{where}.")
        gives = f"{given}, `{self.name}` gives {quote(result)}."
        return Verdict(Status.WRONG, f"{gives} {self._reason(results, index)}")

    def _reason(self, results: Sequence[Any], index: int) -> str:
        result, target = results[index], self._expected[index]
        tolerance = Tolerance(self.rtol, self.atol, self.rounding)
        if form := wrong_form(result, target):
            comparable = numbers(target) is not None and numbers(result) is not None
            return form + f" It should give {quote(target)}." * comparable
        if self.canonical:  # so the reference's result is only one of the right ones
            parts = isinstance(target, tuple) and right_entries(result, target, tolerance)
            return parts or "That lacks the property that the exercise asks for."
        clue = (
            near_miss(result, target, only_sure=True)
            or broken_property(result, self._expected)
            or right_entries(result, target, tolerance)
            or constant_error(results, self._expected)
        )
        return f"It should give {quote(target)}. {clue or ''}".strip()


@dataclass(frozen=True)
class Example(Exercise):
    """The reader builds something, usually a counterexample, and many answers are right.

    `fault` takes the answer's variables (`parts`, or else just `name`), with numbers as floats
    or float arrays, and returns None or a sentence on what is wrong. `form` says what kind of
    thing to give. The known mistakes are tried first, in order.
    """

    fault: Callable[..., str | None]
    _: KW_ONLY
    form: str
    parts: Sequence[str] = ()

    @property
    def variables(self) -> tuple[str, ...]:
        return tuple(self.parts) or (self.name,)

    def judge(self, answer: Any) -> Verdict:
        given = answer if self.parts else {self.name: answer}
        arguments = []
        for variable in self.variables:
            array = numbers(given[variable])
            if array is not None and not np.isfinite(array).all():
                return Verdict(
                    Status.WRONG, f"`{variable}` holds NaN or infinity. Give {self.form}."
                )
            arguments.append(given[variable] if array is None else array[()])
        shown, advice = _listing(given), f"That cannot be used. Give {self.form}."
        for index, mistake in enumerate(self.mistakes):
            found = call(lambda *values, when=mistake.when: bool(when(*values)), arguments)
            if found is True:
                message = advice if self._has_other_form(given) else mistake.message
                return Verdict(Status.WRONG, f"{shown}\n{message}", index)
        fault = call(self.fault, arguments)
        if fault is None:
            return self._right(shown)
        if isinstance(fault, Raised) and fault.kind == "ValueError":  # others speak of our code
            fault = f"That cannot be used ({code(fault.message)}). Give {self.form}."
        elif isinstance(fault, Raised) or self._has_other_form(given):
            fault = advice
        return Verdict(Status.WRONG, f"{shown}\n{fault}")

    def _has_other_form(self, given: Mapping[str, Any]) -> bool:
        """Whether it is not numbers, or is nested more deeply, where no known mistake is."""
        known = [m.answer if self.parts else {self.name: m.answer} for m in self.mistakes]

        def depth(value: Any) -> float:
            return np.inf if (array := numbers(value)) is None else array.squeeze().ndim

        return any(
            depth(value) > max((depth(one[name]) for one in known if name in one), default=np.inf)
            for name, value in given.items()
        )


def by_variable(exercise: Value, answer: Any) -> Mapping[str, Any]:
    """A right or mistaken answer as {variable: value}, whether it has one variable or several."""
    return answer if isinstance(exercise, Values) else {exercise.name: answer}


def _argument_names(function: Any, count: int) -> list[str]:
    """What a function calls its first `count` arguments, if it names that many."""
    try:
        names = inspect.getfullargspec(function).args
    except TypeError:
        return []
    return names[:count] if len(names) >= count and inspect.isfunction(function) else []


def _listing(values: Mapping[str, Any]) -> str:
    return "; ".join(f"`{key}` is {quote(value)}" for key, value in values.items()) + "."
