import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ds_parsers.tokens import read_token_files
from ds_parsers.tree import SourceTree

RED = {"colorSpace": "srgb", "components": [1, 0, 0]}


def px(number):
    return {"value": number, "unit": "px"}


def token(value, kind=None, **more):
    return {"$value": value, **({"$type": kind} if kind else {}), **{f"${key}": each for key, each in more.items()}}


@pytest.fixture
def read(write):
    def read_files(files):
        tree = SourceTree(
            write({name: each if isinstance(each, str) else json.dumps(each) for name, each in files.items()})
        )
        return {each.name: each for each in read_token_files(tree)}, [each.reason for each in tree.skipped]

    return read_files


@pytest.fixture
def values(read):
    return lambda files: {name: each.values for name, each in read(files)[0].items()}


@pytest.mark.parametrize(
    ("kind", "value", "text", "category"),
    [
        ("color", RED | {"alpha": 0.5}, "#ff000080", "color"),
        ("color", {"colorSpace": "oklch", "components": [0.7, 0.1, "none"]}, "oklch(0.7 0.1 none)", "color"),
        ("color", {"colorSpace": "hsl", "components": [10, 50, 40]}, "hsl(10 50% 40%)", "color"),
        ("color", {"colorSpace": "display-p3", "components": [1, 0, 0]}, "color(display-p3 1 0 0)", "color"),
        ("dimension", {"value": 0.5, "unit": "rem"}, "0.5rem", "size"),
        ("duration", {"value": 200, "unit": "ms"}, "200ms", "motion"),
        ("fontFamily", ["Inter", "serif"], "Inter, serif", "typography"),
        ("fontWeight", "semi-bold", "600", "typography"),
        ("cubicBezier", [0, 0, 0.5, 1], "cubic-bezier(0, 0, 0.5, 1)", "motion"),
        ("number", 1.5, "1.5", "other"),
        ("strokeStyle", "dashed", "dashed", "border"),
        ("border", {"color": RED, "width": px(1), "style": "solid"}, "1px solid #ff0000", "border"),
        (
            "shadow",
            [{"color": RED, "offsetY": px(2), "blur": px(4), "inset": True}],
            "inset 0 2px 4px 0 #ff0000",
            "shadow",
        ),
        ("gradient", [{"color": RED, "position": 0.25}], "linear-gradient(#ff0000 25%)", "color"),
        ("transition", {"duration": "1s", "timingFunction": [0, 0, 1, 1]}, "1s cubic-bezier(0, 0, 1, 1)", "motion"),
        (
            "typography",
            {
                "fontFamily": "Inter",
                "fontSize": px(16),
                "fontWeight": "bold",
                "lineHeight": 1.5,
                "letterSpacing": px(1),
            },
            "700 16px/1.5 Inter; letterSpacing: 1px",
            "typography",
        ),
        (
            "boxShadow",
            {"x": 0, "y": "1 + 1", "blur": "4", "color": "rgba(#000, 50%)"},
            "0 2px 4px 0 #00000080",
            "shadow",
        ),
        ("spacing", "(2 + 2) * 4", "16px", "spacing"),
    ],
)
def test_each_type_is_written_as_css(read, kind, value, text, category):
    found = read({"a.json": {"x": token(value, kind)}})[0]["x"]
    assert (found.values, found.category, found.expression) == ({"default": text}, category, "{x}")


def test_groups_pass_on_type_and_deprecation_and_aliases_their_type(read):
    text = """{
      "old": {"$type": "fontWeight", "$deprecated": "Use new.",
        "$root": {"$value": "bold", "$description": "Strong."}},
      "alias": {"$value": "{old.$root}"}
    }"""
    root, alias = read({"a.json": text})[0].values()
    assert (root.name, root.deprecated, root.doc, root.line) == ("old.$root", "Use new.", "Strong.", 3)
    assert (alias.category, alias.alias_of, alias.values) == ("typography", "old.$root", {"default": "700"})


def test_pointers_reach_whole_tokens_and_parts_of_values(values):
    document = {
        "a/b": token(RED, "color"),
        "whole": {"$ref": "#/a~1b"},
        "part": token({"colorSpace": "srgb", "components": [0, 0, {"$ref": "#/a~1b/$value/components/0"}]}),
    }
    assert [each["default"] for each in values({"a.json": document}).values()] == ["#ff0000", "#ff0000", "#0000ff"]


def test_a_group_inherits_what_it_does_not_replace(values):
    document = {
        "a": {"x": token(1), "in": {"y": token(2), "z": token(3)}},
        "b": {"$extends": "{a}", "in": {"y": token(9)}},
    }
    found = values({"a.json": document})
    assert [found[name]["default"] for name in ("b.x", "b.in.y", "b.in.z")] == ["1", "9", "3"]


def test_a_reference_to_a_group_in_another_file_inherits_it(values):
    files = {
        "base.json": {"color": {"ink": token("#111"), "red": token("#f00")}},
        "dark.json": {"color": {"$ref": "base.json#/color", "ink": token("#eee")}},
    }
    assert values(files) == {"color.ink": {"light": "#111", "dark": "#eee"}, "color.red": {"default": "#f00"}}


def test_circular_groups_and_pointers_cost_only_themselves(read):
    document = {
        "a": {"$extends": "{b}", "x": token(1)},
        "b": {"$extends": "{a}"},
        "loop": token({"k": {"$ref": "#/loop/$value/k"}}),
    }
    tokens, reasons = read({"a.json": document})
    assert list(tokens) == ["a.x"]
    assert ["circular" in reason for reason in reasons] == [True, True, True]


def test_a_resolver_gives_modes_and_aliases_follow_them(values):
    contexts = {"light": [{"$ref": "day.json"}], "dark": [{"$ref": "day.json"}, {"ink": token("#eee")}]}
    density = {"type": "modifier", "default": "cosy", "contexts": {"tight": [{"gap": token("2px")}], "cosy": []}}
    resolver = {
        "sets": {"base": {"sources": [{"$ref": "base.json"}]}},
        "modifiers": {"theme": {"contexts": contexts}},
        "resolutionOrder": [{"$ref": "#/sets/base"}, {"$ref": "#/modifiers/theme"}, density],
    }
    files = {"base.json": {"text": token("{ink}"), "gap": token("4px")}, "day.json": {"ink": token("#111")}}
    found = values(files | {"a.resolver.json": resolver})
    assert found["text"] == {"light": "#111", "dark": "#eee"}
    assert found["gap"] == {"default": "4px", "tight": "2px"}


def test_a_resolver_reads_nothing_outside_the_project(write):
    resolver = {"resolutionOrder": [{"sources": [{"$ref": "../out.json"}]}]}
    tree = SourceTree(write({"ui/a.json": json.dumps(resolver), "out.json": json.dumps({"x": token(1)})}) / "ui")
    assert read_token_files(tree) == []
    assert "../out.json" in tree.skipped[0].reason


def test_style_dictionary_files_may_be_json5_and_come_in_light_and_dark(values):
    files = {
        "tokens/color.dark.json5": "{ink: {value: '#eee',}, /* night */}",
        "tokens/color.light.json": {"ink": {"value": "#111"}},
        "tokens/text.json": {"field": {"value": {"value": "{ink.value}"}}},
    }
    assert values(files)["field.value"] == {"light": "#111", "dark": "#eee"}


SETS = {
    "core": {"unit": {"value": "4", "type": "spacing"}, "gap": {"value": "{unit} * 2", "type": "spacing"}},
    "day": {"bg": {"value": "#fff", "type": "color"}},
    "night": {"bg": {"value": "#000", "type": "color"}},
    "$themes": [
        {"name": "Light", "selectedTokenSets": {"core": "source", "day": "enabled", "night": "disabled"}},
        {"name": "Dark Mode", "selectedTokenSets": {"core": "source", "night": "enabled"}},
    ],
}


@pytest.mark.parametrize("files", [{"tokens.json": SETS}, {f"{name}.json": each for name, each in SETS.items()}])
def test_tokens_studio_themes_are_modes_in_one_file_or_many(values, files):
    assert values(files) == {
        "unit": {"default": "4px"},
        "gap": {"default": "8px"},
        "bg": {"light": "#fff", "dark": "#000"},
    }


def test_extensions_give_modes_and_modify_colours(values):
    lighten = {"studio.tokens": {"modify": {"type": "lighten", "value": "{half}", "space": "srgb"}}}
    document = {
        "half": token(0.5),
        "bg": token("#fff", extensions={"mode": {"dark": "#000"}}),
        "pale": token("{bg}", extensions=lighten),
    }
    assert values({"a.json": document})["pale"] == {"light": "#ffffff", "dark": "#808080"}


def test_other_json_is_left_alone_and_broken_token_files_are_reported(read):
    files = {
        "package.json": {"x": token(1)},
        "fixtures/tokens.json": {"x": token(1)},
        "Colors.xcassets/Contents.json": {"x": {"value": "dark"}},
        "options.json": {"x": {"value": "a"}},
        "broken.json": '{"x": {"$value": ',
        "deep.json": '{"$value": ' + "[" * 5000,
    }
    tokens, reasons = read(files)
    assert (tokens, [reason.partition(":")[0] for reason in reasons]) == ({}, ["is not valid JSON"] * 2)


KEYS = (
    "a $value value $ref $extends $type $themes $extensions mode resolutionOrder sources contexts selectedTokenSets "
    "colorSpace components color position fontSize unit r g b alpha default"
).split()
ANY_JSON = st.recursive(
    st.sampled_from(["{a}", "#/a", "#/a/$value/0", "srgb", "color", "1 / 0", "", 1, 0.5, 1e999, None, True]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(KEYS), inner, max_size=4),
    max_leaves=25,
)


@given(document=ANY_JSON)
def test_any_document_keeps_the_tokens_of_the_file_beside_it(values, document):
    files = {"good.json": {"gap": token("4px")}, "tokens.json": [document], "theme.json": document}
    assert values(files | {"value.json": {"a": token(document)}})["gap"] == {"default": "4px"}


def test_an_alias_of_an_unknown_token_stays_as_written(values):
    assert values({"a.json": {"gone": token("{c.missing}")}}) == {"gone": {"default": "{c.missing}"}}


@pytest.mark.parametrize("number", [None, "", True, float("nan")])
def test_a_unit_without_a_number_is_reported(read, number):
    tokens, reasons = read({"a.json": {"gap": token(px(number), "dimension"), "pad": token(px(4), "dimension")}})
    assert list(tokens) == ["pad"]
    assert ["has a unit and no number" in reason for reason in reasons] == [True]
