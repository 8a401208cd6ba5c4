"""Running a program with an edit, so that it ends soon and draws nothing."""

import ast
import copy
import math
import time
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from types import CodeType
from typing import Any

import numpy as np

from bayeslab._calls import Raised
from bayeslab.workbook.compare import numbers
from bayeslab.workbook.repair.patterns import changed, fill, made
from bayeslab.workbook.repair.program import Program
from bayeslab.workbook.repair.scratch import Inert, Refused, Scratch
from bayeslab.workbook.sitting.time_limit import Stopped

Changes = Mapping[ast.AST, Any]  # {node: another node, or a list of statements}
Outcome = dict[str, Any]  # by variable, or by the number of a function's test input
LARGEST_POWER = 2**16
_QUICK = 0.002  # seconds
_FEWEST_TICKS = 500  # turns of a loop, or calls
_TICK, _POWER = fill("_tick()", {}), fill("_power()", {})
_NUMBERS = (int, float, list, np.ndarray, np.generic)
_DRAWING = ("plot", "plots", "pyplot", "hist", "boxplot", "show", "savefig")  # of any object


@dataclass(frozen=True)
class Seen:
    """What a part of a program was worth. `axes` is -1 if that was not numbers."""

    axes: int
    kind: str = ""  # "truth", "count", "fraction" (from 0 to 1) or "real"
    fingerprint: str = ""  # equal for numbers that are equal but for rounding error
    length: int = 0  # of its longest axis

    @classmethod
    def of(cls, value: Any) -> "Seen":
        array = numbers(value) if isinstance(value, _NUMBERS) or hasattr(value, "iloc") else None
        if array is None:
            return cls(-1)
        real = "fraction" if ((array >= 0) & (array <= 1)).all() else "real"
        kind = {"b": "truth", "i": "count"}.get(np.asarray(value).dtype.kind, real)
        total = array.ravel() @ np.log(np.arange(array.size) + 2)
        return cls(array.ndim, kind, f"{array.shape} {total:.8g}", max(array.shape, default=0))


class Runner:
    """`cases` are the test inputs if the one answer is a function, and None otherwise."""

    def __init__(
        self,
        program: Program,
        variables: Mapping[str, Any],
        answers: Sequence[str],
        cases: Sequence[Sequence[Any]] | None,
        deadline: float,
    ) -> None:
        self.program, self.variables, self.deadline = program, variables, deadline
        self.keys = list(answers) if cases is None else [str(i) for i in range(len(cases))]
        self._answers, self._cases = answers, cases
        self.idle = cache(self._idle)  # the statements that some of the answers can do without
        self._guarded: dict[ast.AST, Any] = {}
        self._guards = {
            "_tick": self._tick,
            "_power": _power,
            "_Refused": Refused,
            "_inert": Inert(),
        }
        self._states = [dict.fromkeys(program.own_names, ...)]  # before each statement
        started, self._allowance = time.monotonic(), math.inf
        self.unedited = self.run({})
        self._seconds = [time.monotonic() - started]  # from each statement to the end
        self._allowance = max(0.02, 3 * self._seconds[0])
        _attempt(self._remember_states)

    def _remember_states(self) -> None:
        """So that an edit of a late statement need not repeat the work of the early ones."""
        scratch = self._scratch(0, times=3)
        for statement in self.program.statements[:-1]:
            started = time.monotonic()
            exec(self._compiled([statement], {}), scratch)
            self._seconds.append(max(0, self._seconds[-1] - (time.monotonic() - started)))
            frozen = scratch.frozen()
            self._states.append({k: v for k, v in frozen.items() if k not in self._guards})

    @property
    def has_time(self) -> bool:
        return time.monotonic() < self.deadline

    def run(self, changes: Changes, keys: Sequence[str] = (), times: float = 1) -> Outcome:
        """What the edited program gives for some keys, or for all; a `Raised` where it fails.

        It may take a few `times` as long as it did unedited.
        """
        keys = keys or self.keys
        first = self._first(changes)
        scratch, idle = self._scratch(first, times), self.idle(tuple(keys))

        def define() -> Outcome:
            statements = [s for s in self.program.statements[first:] if s not in idle]
            exec(self._compiled(statements, changes), scratch)
            return {name: scratch[name] for name in (self._answers if self._cases else keys)}

        answers: Outcome | Raised = _attempt(define)
        if isinstance(answers, Raised):
            return dict.fromkeys(keys, answers)
        if self._cases is None:
            return answers
        function = answers[self._answers[0]]
        return {key: _attempt(function, *copy.deepcopy(self._cases[int(key)])) for key in keys}

    def slowness(self, changes: Changes) -> float:
        """How many times an edited run has to be halved to become a quick one."""
        return math.log2(max(1, self._seconds[self._first(changes)] / _QUICK))

    def _first(self, changes: Changes) -> int:
        return min([len(self._states) - 1, *map(self.program.position, changes)]) if changes else 0

    def _idle(self, keys: tuple[str, ...]) -> set[ast.stmt]:
        return set() if self._cases else self.program.only_for(self._answers, keys)

    def observe(self, keys: Sequence[str] = ()) -> dict[ast.AST, Seen]:
        """The first value of each part of the program that is reached."""
        nodes = [node for node in self.program.nodes if self.program.is_value(node)]
        found: dict[ast.AST, Seen] = {}

        def note(position: int, value: Any) -> Any:
            if nodes[position] not in found:
                found[nodes[position]] = Seen.of(value)
            return value

        self._guards["_note"] = note
        notes = {node: fill(f"_note({i}, A)", {"A": node}) for i, node in enumerate(nodes)}
        self.run(notes, keys, times=10)
        return found

    def _scratch(self, position: int, times: float) -> Scratch:
        self._ticks, self._stop_at = 0, time.monotonic() + times * self._allowance
        scratch = Scratch(self.variables, self._states[position])
        scratch.update(self._guards)
        return scratch

    def _compiled(self, statements: list[ast.stmt], changes: Changes) -> CodeType:
        above = {node for place in changes for node in self.program.ancestors(place)}
        return compile(ast.Module(self._rebuilt(statements, changes, above), []), "<edit>", "exec")

    def _tick(self) -> bool:
        self._ticks += 1  # a short run is never stopped, however busy the machine is
        now = time.monotonic()
        if now > self.deadline or (self._ticks > _FEWEST_TICKS and now > self._stop_at):
            raise Stopped
        return True

    def _rebuilt(self, node: Any, changes: Changes, above: set[ast.AST]) -> Any:
        """A guarded copy with the changes. What no change touches is only built once."""
        if isinstance(node, list):
            items = [self._rebuilt(item, changes, above) for item in node]
            return [one for item in items for one in (item if isinstance(item, list) else [item])]
        if not isinstance(node, ast.AST) or not (node._fields or node in changes):
            return node  # all trees share their operators, and other libraries write on them
        if node in changes:  # the new node may hold the old one
            others = {place: new for place, new in changes.items() if place is not node}
            return self._rebuilt(changes[node], others, above)
        untouched = node not in above and node in self.program.nodes
        if untouched and node in self._guarded:
            return self._guarded[node]
        fields = {
            name: self._rebuilt(value, changes, above)
            for name, value in vars(node).items()
            if isinstance(value, list | ast.AST)
        }
        result = _guarded(changed(node, **fields))
        if untouched:
            self._guarded[node] = result
        return result


def _guarded(node: Any) -> Any:
    match node:
        case ast.While() | ast.For() | ast.FunctionDef():
            node.body.insert(0, made(ast.Expr, value=_TICK))
        case ast.comprehension():
            node.ifs.insert(0, _TICK)
        case ast.BinOp(left, ast.Pow(), right):
            return changed(_POWER, args=[left, right])
        case ast.Attribute(attr=name, ctx=ast.Load()) if name in _DRAWING:
            return fill("_inert", {})
        case ast.Expr(ast.Call()) | ast.With():  # pass over a line that writes a file
            return changed(fill("try: pass\nexcept _Refused: pass", {}), body=[node])
    return node


def _power(base: Any, exponent: Any) -> Any:
    """Python cannot be stopped inside a power of integers, or while it fills a huge list.

    So a large result is a float, which overflows at once and is refused as a size.
    """
    if (
        type(base) is type(exponent) is int
        and abs(large := float(base) ** exponent) > LARGEST_POWER
    ):
        return large
    return base**exponent


def _attempt(function: Any, *arguments: Any) -> Any:
    try:
        result = function(*arguments)
        return list(result) if isinstance(result, Iterator) else result
    except (Exception, SystemExit, Stopped) as error:
        return Raised(type(error).__name__, "")
