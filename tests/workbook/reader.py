"""A reader at her notebook: a real kernel, to which she sends one cell at a time."""

from contextlib import contextmanager

import nbformat
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell

RIGHT_1_8 = """def posterior_hilsa(x, prior):
    joint = prior * hilsa.pdf(x)
    return joint / (joint + (1 - prior) * tuna.pdf(x))
lab.check("posterior_hilsa")"""


def text_of(cell):
    """All that a cell shows, as plain text."""
    return "\n".join(
        f"{o.ename}: {o.evalue}" if "ename" in o else o.get("text") or o.data.get("text/plain", "")
        for o in cell.outputs
    )


class Reader:
    def __init__(self, client):
        self.client, self.cells = client, client.nb.cells

    def find(self, text):
        return next(
            i for i, c in enumerate(self.cells) if c.cell_type == "code" and text in c.source
        )

    def run(self, text, source=None):
        """Run the cell that holds `text`, after typing `source` over it."""
        position = self.find(text)
        self.cells[position].source = source or self.cells[position].source
        return text_of(self.client.execute_cell(self.cells[position], position))

    def run_above(self, text):
        for position in range(self.find(text)):
            self.client.execute_cell(self.cells[position], position)

    def run_new(self, source):
        self.cells.append(new_code_cell(source))
        return text_of(self.client.execute_cell(self.cells[-1], len(self.cells) - 1))


@contextmanager
def sitting(path):
    """Open a notebook in a new kernel. Nothing is saved."""
    client = NotebookClient(
        nbformat.read(path, as_version=4),
        kernel_name="python3",
        timeout=120,
        allow_errors=True,
        shutdown_kernel="immediate",
        extra_arguments=["--log-level=ERROR"],
        resources={"metadata": {"path": str(path.parent)}},
    )
    with client.setup_kernel():
        yield Reader(client)
