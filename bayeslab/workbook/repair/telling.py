"""What the reader is told of a finding: the kind of slip and its place, but not the repair."""

import ast
from collections.abc import Iterator

from bayeslab._messages import in_words
from bayeslab.workbook.diagnose import code
from bayeslab.workbook.repair.belief import Finding
from bayeslab.workbook.repair.edits import Edit
from bayeslab.workbook.repair.program import Program, inlined, loaded
from bayeslab.workbook.repair.running import Runner
from bayeslab.workbook.repair.slips import PIECE
from bayeslab.workbook.repair.substitution import is_data

_MOST_NAMED = 4
RIVAL = "Another slip would explain it too:"


def in_her_code(finding: Finding, program: Program) -> str:
    """For an edit that repairs her code."""
    is_enough = finding.whole and finding.edit.slip == PIECE and not finding.edit.also
    look = "If that part alone is mended, your answer passes. " * is_enough + "Look at"
    told = "\n".join(f"{e.slip} {look} {_places(e, program)}." for e in finding.edit.each())
    if finding.rival and finding.rival.changes.keys() == finding.edit.changes.keys():
        told += f"\n{RIVAL} {finding.rival.slip}"
    return told


def _places(edit: Edit, program: Program) -> str:
    nodes = list(edit.changes)
    if isinstance(nodes[0], ast.stmt):
        return f"the line {code(program.line(nodes[0]))}"
    by_line: dict[str, dict[str, None]] = {}
    for node in sorted(nodes, key=lambda n: (program.position(n), n.lineno, n.col_offset)):
        text = program.text(node) if node.lineno == node.end_lineno else ast.unparse(node)
        by_line.setdefault(program.line(node), {})[code(text)] = None
    if len(by_line) > 2:
        parts = list(dict.fromkeys(part for parts in by_line.values() for part in parts))
        return f"each use of {in_words(parts[:_MOST_NAMED])}"
    places = []
    for line, in_line in by_line.items():
        is_all = any(
            code(line).endswith((f"= {part[1:]}", f"return {part[1:]}")) for part in in_line
        )
        places.append(f"{'' if is_all else in_words(list(in_line)) + ' in '}the line {code(line)}")
    return ", and at ".join(places)


def in_the_solution(finding: Finding, model: Runner) -> str:
    """For an edit that makes the worked solution give her result. None of its text is shown."""
    names = sorted({code(key) for key, _ in finding.parts if not key.isdigit()})
    results = "your results" if finding.whole else "a part of your results"
    sentences = [
        f"A slip in the right method gives {f'your {in_words(names)}' if names else results}."
    ]
    for edit in [*finding.edit.each(), *filter(None, [finding.rival])]:
        words = list(dict.fromkeys(_mentioned(edit, model)))
        sentences.append(f"{RIVAL} {edit.slip}" if edit is finding.rival else edit.slip)
        if 0 < len(words) <= _MOST_NAMED:
            sentences.append(f"Look at the step that uses {in_words(words)}.")
    return " ".join(sentences)


def _mentioned(edit: Edit, model: Runner) -> Iterator[str]:
    """The numbers and names in an edited part that the reader knows from the question."""
    program = model.program
    known = {node.arg for node in program.nodes if isinstance(node, ast.arg)}
    for part in [edit.about] if edit.about else edit.changes:
        for node in ast.walk(inlined(part, program)):
            if isinstance(node, ast.Constant):
                if isinstance(part, ast.Constant) or node.value not in (0, 1, 2, None):
                    yield code(repr(node.value))
            elif isinstance(node, ast.Name):
                given = node.id not in program.own_names and is_data(
                    model.variables.get(node.id, ast)
                )
                if given or node.id in known:
                    yield code(node.id)


def never_used(program: Program) -> str | None:
    """The arguments that her functions ignore, and the results that they work out in vain."""
    names = []
    for function in (node for node in program.nodes if isinstance(node, ast.FunctionDef)):
        assigned = (node.targets[0] for node in ast.walk(function) if isinstance(node, ast.Assign))
        set_here = [argument.arg for argument in function.args.args]
        set_here += [target.id for target in assigned if isinstance(target, ast.Name)]
        names += [code(name) for name in dict.fromkeys(set_here) if name not in loaded(function)]
    return f"Your code never uses {in_words(names[:_MOST_NAMED])}." if names else None
