"""Rebuild executed notebooks from their scripts: python -m authoring.build [NAME ...]."""

import argparse
from base64 import b64decode
from pathlib import Path

import nbformat
from nbclient import NotebookClient
from nbformat import NotebookNode

from authoring.faults import faults
from authoring.pairs import notebook_of, own_metadata, read_source, sources
from bayeslab.workbook.stills import drop_widget

KERNEL = {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"}


def execute(notebook: NotebookNode, folder: Path) -> NotebookNode:
    """Run a notebook in `folder`, and leave out whatever would differ on the next run."""
    NotebookClient(
        notebook,
        kernel_name="python3",
        timeout=120,
        record_timing=False,
        store_widget_state=False,
        coalesce_streams=True,
        extra_arguments=["--log-level=ERROR"],
        resources={"metadata": {"path": str(folder)}},
    ).execute()
    notebook.metadata = nbformat.from_dict(
        {"kernelspec": KERNEL, "language_info": {"name": "python"}}
    )
    for position, cell in enumerate(notebook.cells):
        cell.id = f"cell-{position}"
        cell.metadata = nbformat.from_dict(own_metadata(cell))
        for output in cell.get("outputs", []):
            drop_widget(output)
    return notebook


def build(source: Path) -> NotebookNode:
    """Execute a script and write its notebook."""
    target = notebook_of(source)
    if not target.exists():  # lab.solution reads from this file while the chapter runs
        nbformat.write(read_source(source), target)
    notebook = execute(read_source(source), target.parent)
    target.write_text(nbformat.writes(notebook) + "\n", encoding="utf-8", newline="\n")
    return notebook


def save_figures(notebook: NotebookNode, folder: Path, stem: str) -> None:
    """Write each picture to a file, to be looked at."""
    folder.mkdir(parents=True, exist_ok=True)
    bundles = [out.get("data", {}) for cell in notebook.cells for out in cell.get("outputs", [])]
    for number, png in enumerate((b["image/png"] for b in bundles if "image/png" in b), start=1):
        (folder / f"{stem}_{number:02}.png").write_bytes(b64decode(png))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help="how the file names start, as in 03 or hw1")
    parser.add_argument("--figures", type=Path, help="also save the pictures in this folder")
    arguments = parser.parse_args()
    chosen = [s for s in sources() if s.name.startswith(tuple(arguments.names) or "")]
    if not chosen:
        parser.error(f"no script's name starts with any of {arguments.names}")
    found = 0
    for source in chosen:
        notebook = build(source)
        print(f"built {notebook_of(source).name}")
        if arguments.figures:
            save_figures(notebook, arguments.figures, source.stem)
        for fault in faults(notebook, read_source(source)):
            found += 1
            print(f"  {fault}")
    return 1 if found else 0


if __name__ == "__main__":
    raise SystemExit(main())
