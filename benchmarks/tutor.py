"""What the checks say to model-written answers, and how long they take to say it.

    python benchmarks/tutor.py [SET [CHAPTER ...]]

Each answer in answers/SET is typed into its cell of the student edition, in an IPython shell that
has run the chapter up to there. What was said goes to build/tutor/SET.json, for labelling.
docs/benchmarks.md has the method.
"""

import json
import re
import sys
import threading
import time
import traceback
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.capture import capture_output
from traitlets.config import Config

from bayeslab.workbook.feedback import Note
from bayeslab.workbook.saved_cells import solved_cells
from bayeslab.workbook.sources import blank, checked_name
from bayeslab.workbook.tutor import exercises_of

HERE = Path(__file__).parent
_HEADER = re.compile(r"^# %% (\w+) (right|wrong) ?(\w*)(?: \| )?(.*)\n", re.MULTILINE)


def answers_in(path: Path) -> list[dict[str, Any]]:
    """The answers in a file, each with its writer's own account of it."""
    parts, keys = _HEADER.split(path.read_text("utf-8"))[1:], ("name", "is", "sort", "slip", "code")
    return [
        {"id": f"{path.stem}.{i // 5 + 1}", **dict(zip(keys, parts[i : i + 5], strict=True))}
        for i in range(0, len(parts), 5)
    ]


def said_to(shell: InteractiveShell, source: str, cell_id: str | None) -> str:
    """Run a cell, and return the tutor's notes and any error."""
    with capture_output() as shown:
        result = shell.run_cell(source, store_history=True, cell_id=cell_id)
    error = result.error_before_exec or result.error_in_exec
    texts = [o.data["text/plain"] for o in shown.outputs if "bayeslab-note" in str(o.data)]
    texts = [f"{type(error).__name__}: {error}"] * bool(error) + texts
    texts += [repr(result.result)] * isinstance(result.result, Note)
    return re.sub(r"\nFor a hint.*", "", "\n".join(texts))


def work_through(path: Path) -> list[dict[str, Any]]:
    """One chapter's answers, with what was `said` to each and the `seconds` that its cell took."""
    plt.switch_backend("agg")
    threading.excepthook = lambda e: traceback.print_exception(e.exc_value, file=sys.__stderr__)
    number, answers = int(path.stem[2:]), answers_in(path)
    exercises = exercises_of(number)
    with TemporaryDirectory() as folder:
        shell = InteractiveShell.instance(config=Config(HistoryManager={"enabled": False}))
        shell.starting_dir = folder  # for the log of progress
        for cell in (cell for cell in solved_cells(number) if cell.cell_type == "code"):
            if not (name := checked_name(cell)):
                said_to(shell, cell.source, cell.id)
                plt.close("all")
                continue
            for answer in (answer for answer in answers if answer["name"] == name):
                before, started = dict(shell.user_ns), time.perf_counter()
                answer["said"] = said_to(shell, f'{answer["code"]}\nlab.check("{name}")', cell.id)
                answer["seconds"] = round(time.perf_counter() - started, 3)
                shell.drop_by_id({k: v for k, v in shell.user_ns.items() if k not in before})
                shell.user_ns.update(before)
            said_to(shell, blank(cell.source, exercises[name].variables), cell.id)
    return answers


def main(which: str = "held_out", *chapters: str) -> None:
    files = sorted((HERE / "answers" / which).glob("ch*.txt"))
    files = [path for path in files if not chapters or path.stem[2:] in chapters]
    with ProcessPoolExecutor(1, max_tasks_per_child=1) as pool:  # a new shell for each chapter
        answers = [answer for chapter in pool.map(work_through, files) for answer in chapter]
    out = HERE.parent / "build" / "tutor" / f"{which}.json"
    out.parent.mkdir(parents=True, exist_ok=True)
    out.write_text(json.dumps(answers, indent=1, ensure_ascii=False), "utf-8")
    for kind in ("right", "wrong"):
        some = [answer for answer in answers if answer["is"] == kind]
        accepted = sum(answer["said"].startswith("Right.") for answer in some)
        median, most = np.percentile([answer["seconds"] for answer in some], [50, 100])
        print(
            f"{kind}: {accepted} of {len(some)} accepted; "
            f"median {median:.3f} s, longest {most:.2f} s"
        )
    print(f"What was said is in {out}.")


if __name__ == "__main__":
    main(*sys.argv[1:])
