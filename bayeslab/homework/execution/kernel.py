"""A student's kernel: an IPython shell that runs the cells and reports the answers.

It is told which variables to report and which inputs to try, and never what is expected.
It announces each top-level statement, so that the grader can run the notebook again without
one that hangs or crashes. Whatever it prints or displays is thrown away.
"""

import ast
import builtins
import getpass
import os
import time
from contextlib import nullcontext
from typing import Any

from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from bayeslab._calls import Raised, call
from bayeslab.homework.execution.json_values import decode, encode
from bayeslab.homework.execution.protocol import Report, take_job
from bayeslab.homework.student.homework import Homework

_IGNORED_MAGICS = ("pip", "conda", "mamba", "micromamba", "uv", "matplotlib", "pdb", "debug")


class NoKeyboard(EOFError):
    """The notebook asked for input."""


# Errors that the student may not have had at home. The rest of the cell still runs.
_CIRCUMSTANCES = (NoKeyboard, ImportError, OSError, MemoryError)


class Shell(InteractiveShell):
    report: Report
    omitted: list[str]
    cell = ""
    statement = 0
    excused = False

    async def run_code(self, code_obj: Any, result: Any = None, *, async_: bool = False) -> bool:
        """Run one top-level statement, and say whether the cell stops there."""
        self.statement += 1
        step = f"{self.cell}, statement {self.statement}"
        if step in self.omitted:
            return False
        self.report.send("step", self.cell, step)
        self.excused = False
        return await super().run_code(code_obj, result, async_=async_) and not self.excused

    def showtraceback(self, *_: Any, **__: Any) -> None:
        _, error, _ = self._get_exc_info()
        self.excused = isinstance(error, _CIRCUMSTANCES)
        problem = f"{type(error).__name__}: {error}"[:300]
        self.report.send("obstacle" if self.excused else "error", self.cell, problem)

    showsyntaxerror = showindentationerror = showtraceback

    def system(self, cmd: str) -> None:
        """Ignore `!pip install` and every other shell line."""

    def enable_gui(self, gui: Any = None) -> None:
        """There is no screen."""

    def _tee(self, channel: str) -> Any:
        return nullcontext()  # IPython would keep a copy of all that is printed


class KeepAnswers(ast.NodeTransformer):
    """Stops the handout's `name = ...` or `return ...` from undoing an answer given earlier."""

    def visit_Module(self, node: ast.Module) -> ast.Module:
        for position, statement in enumerate(node.body):
            match statement:
                case ast.Assign(targets=[ast.Name(id=name)], value=ast.Constant(value=value)):
                    pass
                case ast.FunctionDef(
                    name=name,
                    body=[ast.Return(ast.Constant(value=value))]
                    | [ast.Expr(), ast.Return(ast.Constant(value=value))],
                ):
                    pass
                case _:
                    continue
            if value is ...:
                unset = ast.parse(f"{name!r} not in globals()", mode="eval").body
                node.body[position] = ast.copy_location(ast.If(unset, [statement], []), statement)
        return node


def _no_keyboard(*_: Any, **__: Any) -> str:
    raise NoKeyboard("input() cannot be answered while a notebook is graded")


def _ignore(*_: Any, **__: Any) -> None:
    return None


def _shell(report: Report, omitted: list[str]) -> Shell:
    shell = Shell.instance(config=Config(HistoryManager={"enabled": False}), cache_size=3)
    shell.report, shell.omitted = report, omitted
    shell.ast_transformers.append(KeepAnswers())
    formatter: Any = shell.display_formatter
    formatter.active_types = []
    formatter.ipython_display_formatter.enabled = formatter.mimebundle_formatter.enabled = False
    for name in _IGNORED_MAGICS:
        shell.register_magic_function(_ignore, "line", name)
    vars(builtins)["input"] = vars(getpass)["getpass"] = _no_keyboard
    setattr(Homework, "check", _ignore)  # noqa: B010
    return shell


def _results(function: Any, cases: list[Any]) -> list[dict[str, Any]]:
    results = [call(function, decode(case)) for case in cases]
    return [
        {"raised": [r.kind, r.message[:300], r.line[:300]]}
        if isinstance(r, Raised)
        else {"value": encode(r)}
        for r in results
    ]


def work(report: Report) -> None:
    """Do the job that the grader left in this folder."""
    job = take_job()
    os.chdir("work")
    shell, started, process = _shell(report, job["omitted"]), time.monotonic(), os.getpid()
    for label, source in job["cells"]:
        if time.monotonic() - started > job["seconds"]:
            report.send("obstacle", label, "the notebook's time ran out before this cell")
            break
        if label not in job["omitted"]:
            shell.cell, shell.statement = label, 0
            report.send("step", label, label)
            shell.run_cell(source, store_history=True)
            if os.getpid() != process:  # the cell forked, and this is the copy
                os._exit(0)
    for name, cases in job["answers"].items():
        if name in shell.user_ns and name not in job["omitted"]:
            report.send("step", f"`{name}`", name)
            answer = shell.user_ns[name]
            if cases is not None and callable(answer):
                report.send("results", name, _results(answer, cases))
            else:
                report.send("value", name, encode(answer))
    report.send("done")
    time.sleep(60)  # until the grader, which finds its children through this process, ends it
