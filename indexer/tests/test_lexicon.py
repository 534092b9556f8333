from pathlib import Path

import pytest

from ds_indexer.describe.template import describe
from ds_indexer.embedding import load_encoder
from ds_indexer.lexicon import patterns
from ds_indexer.lexicon.axes import SHIPPED_MODELS, shipped_axes
from ds_indexer.model_check import model_info
from ds_parsers.model import Component, Library, Param, Signature


def test_every_pattern_is_whole_and_refers_only_to_real_ones():
    assert len(patterns()) > 200
    for pattern in patterns().values():
        assert all((pattern.names, pattern.purposes, pattern.scenarios, pattern.contexts, pattern.ru, pattern.ko))
        assert pattern.kind_of in (None, *patterns())


@pytest.mark.parametrize("name", SHIPPED_MODELS)
def test_the_shipped_axes_were_made_from_this_lexicon(name):
    encoder = load_encoder(name, Path.cwd())
    axes = shipped_axes(model_info(name, encoder), encoder)
    assert axes is not None, "run `python -m ds_indexer.lexicon.axes`"
    assert len(axes) == len(patterns()) + 1


def described(name, **facts):
    component = Component(name, "react", "", "kit", "a.tsx", 1, **facts)
    return describe(Library(components=(component,)), {}, lambda _: None)[0]


@pytest.mark.parametrize(
    ("name", "facts", "pattern"),
    [
        ("Snackbar", {}, "toast"),
        ("ButtonGroup", {}, "button-group"),
        ("ButtonCriticalSubtle", {}, "button"),
        ("presentBottomSheet", {}, "bottom-sheet"),
        ("Quux", {"doc": "A tooltip that follows the pointer."}, "tooltip"),
        ("Quux", {"primitives": ("role:alertdialog",)}, "confirmation-dialog"),
        ("Quux", {"primitives": ("SecureField",)}, "password-field"),
        ("Quux", {"signatures": (Signature((Param("pageCount", "number"), Param("onPageChange", ""))),)}, "pagination"),
    ],
)
def test_a_pattern_is_told_from_the_name_the_doc_what_is_wrapped_or_the_props(name, facts, pattern):
    assert next(iter(described(name, **facts).patterns)) == pattern


def test_an_undocumented_component_is_described_by_its_patterns_purpose_and_a_documented_one_by_its_doc():
    purpose = patterns()["toast"].purposes[0]
    assert described("Snackbar", doc="The Snackbar component.").summary == purpose
    assert described("Snackbar", doc="Slides a [note](a.md) in. More words.").summary == "Slides a note in."
