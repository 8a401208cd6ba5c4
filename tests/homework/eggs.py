"""Students' answers to the frozen assignment that has partial credit, a data file and a plot.

Its questions are worth 2, 4 (3 and 1), 3, and by hand 3 and 3.
"""

import json
from base64 import b64encode
from io import BytesIO
from pathlib import Path

from PIL import Image

ASSIGNMENT = Path(__file__).parent / "format2" / "assignment"
RIGHT = {
    "mean_mass = ...": "mean_mass = sum(masses) / 6",
    "box = ...": "box = 6 * mean_mass",
    "first_share = ...": "first_share = masses[0] / sum(masses)",
    "return ...": "return weights / sum(weights)",
}


def picture(color="teal"):
    """A small PNG, in base64."""
    file = BytesIO()
    Image.new("RGB", (60, 30), color).save(file, format="png")
    return b64encode(file.getvalue()).decode()


def notebook(student, changes=None, *, name="", plot="", text="", attachments=None, right=RIGHT):
    """The handout as JSON, with the `right` answers but for `changes`."""
    document = json.loads((ASSIGNMENT / "handout" / "eggs.ipynb").read_text(encoding="utf-8"))
    filled = {'_ID = ""': f"_ID = {student!r}", '_NAME = ""': f"_NAME = {name!r}"}
    for cell in document["cells"]:
        cell["source"] = "".join(cell["source"])
        for old, new in (filled | right | (changes or {})).items():
            cell["source"] = cell["source"].replace(old, new)
        if plot and cell["source"].startswith("# Your plot"):
            cell["source"] = cell["source"].replace("# your code", plot)
        if text and cell["source"].startswith("**Your answer"):
            cell["source"] = f"**Your answer (drift_effect):**\n\n{text}"
            cell["attachments"] = {n: {"image/png": png} for n, png in (attachments or {}).items()}
    return json.dumps(document)
