"""`bayeslab key` does not pass on what ZeroMQ says about the event loop of Windows."""

import warnings

from bayeslab.homework.assigning import key
from tests.homework.quiz import ASSIGNMENT


def test_only_other_warnings_are_shown(tmp_path, monkeypatch, recwarn):
    def execute(*_, **__):
        for text in "Proactor event loop does not implement add_reader", "Something else":
            warnings.warn(text, RuntimeWarning, stacklevel=1)

    monkeypatch.setattr(key.NotebookClient, "execute", execute)
    key.write_key(ASSIGNMENT, "s1", tmp_path / "key.ipynb")
    assert [str(w.message) for w in recwarn if w.category is RuntimeWarning] == ["Something else"]
