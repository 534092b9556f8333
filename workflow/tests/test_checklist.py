import pytest
from hypothesis import given
from hypothesis import strategies as st

from ds_workflow.checklist import parse_plan


def boxes(text):
    return [(item.text, item.done) for item in parse_plan(text).items]


@pytest.mark.parametrize(
    "line",
    ["- [x] a", "- [X] a", "* [x] a", "+ [x] a", "1. [x] a", "12) [x] a", "\t\t- [x] a", "> - [x] a", "- [ x] a",
     "-[x]a", "- [✓] a", "- [х] a", "- 1. [x] a  ", "-\u00a0[x]\u00a0a"],
)  # fmt: skip
def test_a_ticked_box_in_any_spelling(line):
    assert boxes(f"# Plan\n\n{line}\n") == [("a", True)]


@pytest.mark.parametrize(
    "line", ["- [ ] a", "- [] a", "- [-] a", "- [~] a", "2. [ ] a", "<details>\n- [ ] a\n</details>"]
)
def test_an_open_or_begun_box_in_any_spelling(line):
    assert boxes(f"Some words\n{line}\n") == [("a", False)]


@pytest.mark.parametrize(
    "text",
    ["```\n- [ ] a\n```", "~~~md\n- [ ] a\n~~~", "````\n```\n- [ ] a\n```\n````", "- b\n  ```\n  - [ ] a\n  ```",
     "<!-- - [ ] a -->", "words <!--\n- [ ] a\n\n- [ ] b\n-->", "Write `- [ ] a`", "- [x](link)", "- [ab] c"],
)  # fmt: skip
def test_what_only_looks_like_a_box_is_none(text):
    plan = parse_plan(f"{text}\n\n- [ ] real\n")
    assert [(item.text, item.line) for item in plan.items] == [("real", text.count("\n") + 3)]


def test_a_comment_mark_in_code_hides_nothing():
    assert boxes("- [ ] strip `<!--`\n- [ ] and `-->`") == [("strip `<!--`", False), ("and `-->`", False)]


def test_placeholders_are_open_but_never_the_next_item():
    plan = parse_plan("- [ ] {a step}\n- [ ] Item 2: ...\n- [ ] AC-1: {a test}\n- [ ]\n- [ ] Pass {id} to the list")
    assert len(plan.remaining) == 5
    assert plan.next_item.text == "Pass {id} to the list"


def test_deep_nesting_loses_no_item():
    assert len(boxes("".join(f"{'  ' * depth}- [ ] a\n" for depth in range(300)))) == 300


@given(
    st.lists(
        st.tuples(
            st.sampled_from(["-", "*", "+", "3."]),
            st.integers(0, 9),
            st.sampled_from(" xX"),
            st.text("aя한 ", min_size=1),
        )
    )
)
def test_every_item_is_found_in_order(items):
    text = "\n".join(f"{' ' * indent}{bullet} [{mark}] {words}" for bullet, indent, mark, words in items)
    assert boxes(text) == [(words.strip(), mark != " ") for _, _, mark, words in items]
