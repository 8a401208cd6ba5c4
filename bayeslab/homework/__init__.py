"""Homework: one handout, each student's own numbers, a class graded in one command.

These three names are all that an assignment's notebook imports from here. They load nothing
but NumPy, because every graded submission pays for the import.
"""

from bayeslab.homework.questions import Question, Written
from bayeslab.homework.student.homework import Homework

__all__ = ["Homework", "Question", "Written"]
