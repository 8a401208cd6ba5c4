"""Chapter 9: naive Bayes."""

import re
from statistics import NormalDist

import numpy as np

from tests.problems.solvers.reading import body, cells, numbers, prose, verdict


def named_class(question):
    """0 or 1, as the last class that the question names is A or B."""
    return "AB".index(re.findall(r"\b[AB]\b", question)[-1])


def smoothed_table(story, questions):
    names, table = cells(story)[0][2:], body(story)
    m = numbers(prose(story))
    likelihood = {}
    for name in names:
        siblings = np.array([other.split(":")[0] == name.split(":")[0] for other in names])
        padded = table[:, 1:] + (m[0] / siblings.sum() if m else 1)
        likelihood[name] = padded[:, names.index(name)] / padded[:, siblings].sum(axis=1)
    first, second, both = (
        np.prod([likelihood[name] for name in names if name in question], axis=0)
        for question in questions
    )
    joint = table[:, 0] * both
    parts = zip([first, second, joint / joint.sum()], questions, strict=True)
    return [values[named_class(question)] for values, question in parts]


def naive_from_rows(story, questions):
    *features, labels = cells(story)[1:]
    case = dict(re.findall(r"(\w+): (yes|no)", prose(story)))
    matches = np.array([np.array(row[1:]) == case[row[0]] for row in features])
    asked = np.array(["AB"[named_class(questions[0])] in label for label in labels[1:]])
    # Pair each row's first feature with the second feature of every row of its class.
    own, other = (np.outer(*matches[:, rows]).mean() for rows in (asked, ~asked))
    posterior = own * asked.sum() / (own * asked.sum() + other * (~asked).sum())
    return [own, posterior, asked[matches.all(axis=0)].mean()]


def mixed_features(story, questions):
    x = numbers(prose(story))[0]
    seen = int(re.search(r": (yes|no)", prose(story))[1] == "yes")
    densities, joint = [], []
    for prior, mean, variance, second, third in body(story):
        densities.append(NormalDist(mean, variance**0.5).pdf(x))
        table = np.outer([1 - second, second], [1 - third, third])
        joint.append(prior * densities[-1] * table[seen].sum())
    return [densities[named_class(questions[0])], joint[named_class(questions[1])] / sum(joint)]


def repeated_feature(story, questions):
    table = body(story)
    name = re.search(r'"(.+?)"', questions[1])[1]
    column = [name in heading for heading in cells(story)[0][1:]].index(True)
    copied = np.column_stack([table] + [table[:, column]] * (int(numbers(questions[1])[0]) - 1))
    before, after = (a.prod() / b.prod() for a, b in (table, copied))
    return [before, after, verdict((before > 1) != (after > 1))]
