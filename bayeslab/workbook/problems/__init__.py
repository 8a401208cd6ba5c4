"""Pencil problems with drawn numbers, for practice and exams. Start reading at `draft.py`."""
