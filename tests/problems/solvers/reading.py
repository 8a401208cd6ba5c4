"""Reading a problem as a student does: from its printed words alone."""

import re

import numpy as np


def numbers(text):
    """Every number in order, with 5% as 0.05. Subscripts and the exponent 2 are passed over."""
    text = re.sub(r"_\{?\d+\}?|\^2(?!\d)", " ", text).replace("twice", "2")
    found = re.findall(r"(-?\d+(?:\.\d+)?)(%?)", text)
    return [float(number) / (100 if percent else 1) for number, percent in found]


def prose(text):
    """The text without its table."""
    return re.sub(r"(?m)^\|.*$", "", text)


def cells(text):
    """The rows of the text's table, header first, each as a list of texts."""
    lines = [line for line in text.splitlines() if line.startswith("|") and "---" not in line]
    return [[cell.strip() for cell in line.split("|")[1:-1]] for line in lines]


def body(text):
    """The numbers of the text's table, without its header and its first column."""
    return np.array([numbers(" ".join(row[1:])) for row in cells(text)[1:]])


def verdict(holds):
    return "true" if holds else "false"
