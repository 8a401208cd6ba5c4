"""A problem's answers, from the independent solver of the same name."""

from importlib import import_module


def solved(problem):
    solvers = import_module(f"tests.problems.solvers.ch{problem.chapter:02}")
    story = problem.story + (f"\n\n{problem.drawing.words}" if problem.drawing else "")
    return getattr(solvers, problem.name)(story, [part.question for part in problem.parts])
