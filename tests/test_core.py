"""The core stays small, plain and explained, and every example in a docstring is true."""

import ast
import doctest
import graphlib
import inspect
import re
from importlib import import_module

import numpy as np
import pytest

import rocteach as rt
from rocteach import core
from rocteach.metrics.confusion import RATES
from tests.examples import EXCHANGED, FIVE, ROOT

SOURCES = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): path
    for path in sorted(ROOT.glob("rocteach/**/*.py"))
}
TEXTS = {name: path.read_text(encoding="utf-8") for name, path in SOURCES.items()}


@pytest.mark.parametrize("name", [name for name, text in TEXTS.items() if ">>> " in text])
def test_the_examples_in_the_docstrings(name):
    make = core.Curve.from_scores if name == "rocteach.core" else rt.roc
    examples = {"y_true": FIVE[0], "five": make(*FIVE), "mixed": make(*EXCHANGED)}
    failed, tried = doctest.testmod(import_module(name), extraglobs=examples)
    assert tried and not failed


def test_every_name_in_the_core_has_a_lesson_and_an_example():
    for kind in (core.Confusion, core.Curve):
        members = {name: member for name, member in vars(kind).items() if name[0] != "_"}
        members.pop("lower_is_positive", None)  # a field's default
        for name, member in {kind.__name__: kind, **members}.items():
            assert re.search(r"(?s)[Ll]esson \d\d.*>>> ", member.__doc__), name


@pytest.mark.parametrize("name", sorted(set(rt.__all__) - {"InputError", "set_language"}))
def test_every_public_name_says_which_lesson_builds_it(name):
    assert re.search(r"[Ll]esson\s\d\d", inspect.getdoc(getattr(rt, name)))


def test_a_32_bit_score_meets_the_threshold_that_it_prints_as():
    curve = core.Curve.from_scores([1, 0], np.float32([0.9, 0.4]))
    assert curve.at(0.9) == core.Confusion(tp=1, fn=0, fp=0, tn=1)


def test_the_cells_that_a_figure_lights_up_are_those_of_the_rate():
    counts = rt.Confusion(tp=2, fn=3, fp=7, tn=19)
    for rate in RATES:
        part, whole = counts.fraction(rate)
        assert part / whole == getattr(counts, rate)


def imported_by(name):
    """The package's modules that a module names, inside functions and for types too."""
    for node in ast.walk(ast.parse(TEXTS[name])):
        if isinstance(node, ast.ImportFrom) and node.module in SOURCES:
            for alias in node.names:
                submodule = f"{node.module}.{alias.name}"
                yield submodule if submodule in SOURCES else node.module


def test_imports_run_one_way():
    graph = {name: set(imported_by(name)) for name in SOURCES}
    order = list(graphlib.TopologicalSorter(graph).static_order())  # raises, naming a circle
    assert order.index("rocteach.core") < order.index("rocteach.metrics.curve")
