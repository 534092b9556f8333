import json
import re

from hypothesis import given
from hypothesis import strategies as st

from ds_server.paging import MAX_REPLY_CHARACTERS, json_page, markdown_page
from ds_server.replies.markdown import code, fenced

long_text = st.builds(
    lambda unit, times: unit * times, st.sampled_from(["§", '§"', "§\n", "§ word "]), st.integers(0, 20_000)
)
values = st.recursive(
    long_text | st.integers(),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.sampled_from("abcd"), inner),
    max_leaves=8,
)


def all_pages(page_of):
    pages = [page_of(1)]
    while f"page={len(pages) + 1}." in pages[-1]:
        pages.append(page_of(len(pages) + 1))
    assert all(len(page) < MAX_REPLY_CHARACTERS for page in pages)
    return pages


@given(st.lists(st.tuples(st.booleans(), long_text), max_size=4))
def test_markdown_pages_lose_nothing_and_leave_no_code_block_open(parts):
    text = "\n".join(fenced(part, "tsx") if is_code else part for is_code, part in parts)
    pages = all_pages(lambda page: markdown_page(text, page))
    assert "".join(pages).count("§") == text.count("§")
    assert all(len(re.findall("^```", page, re.MULTILINE)) % 2 == 0 for page in pages)


@given(values)
def test_json_pages_are_each_valid_and_lose_nothing(value):
    pages = all_pages(lambda page: json_page({"name": "Button", "value": value}, page))
    assert {json.loads(page)["name"] for page in pages} == {"Button"}
    assert "".join(pages).count("§") >= json.dumps(value, ensure_ascii=False).count("§")


def test_backticks_in_a_librarys_text_cannot_end_its_code():
    assert code("`${size}px`") == "`` `${size}px` ``"
    assert fenced("a\n```\nb", "tsx") == "````tsx\na\n```\nb\n````"
