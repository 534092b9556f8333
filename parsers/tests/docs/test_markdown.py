from textwrap import dedent

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ds_parsers.docs.markdown import split_sections


def outline(text, file="page.md"):
    return [(section.headings, section.text) for section in split_sections(dedent(text).lstrip("\n"), file)]


def test_a_section_has_the_headings_above_it_and_its_line():
    sections = split_sections("# Forms\nIntro.\n## `Labels`\n### [Length](x)\nShort.\n\nErrors\n---\nInline.\n", "a.md")
    assert [(section.headings, section.text, section.line) for section in sections] == [
        (("Forms",), "Intro.", 1),
        (("Forms", "Labels", "Length"), "Short.", 4),
        (("Forms", "Errors"), "Inline.", 7),
    ]


@pytest.mark.parametrize(
    ("text", "file", "title"),
    [
        ("---\ntitle: 'Colour: a guide'\n---\nText.", "a.md", "Colour: a guide"),
        ("\ufeff---\r\ntitle: >\r\n  Folded\r\n---\r\nText.", "a.md", "Folded"),
        ("---  \nid: Alert  \n---  \nText.", "a.md", "Alert"),
        ('<Meta title="Forms/Select" />\n\nText.', "a.mdx", "Select"),
        ('<h1 align="center">Acme</h1>\n\nText.', "a.md", "Acme"),
        ("Text.", "Button/docs/README.md", "Button"),
        ("Text.", "02-spacing.md", "spacing"),
    ],
)
def test_the_title_comes_from_front_matter_a_heading_or_the_path(text, file, title):
    assert outline(text, file) == [((title,), "Text.")]


def test_mdx_loses_its_modules_and_tags_but_keeps_prose_and_code():
    text = """
        import {
          Canvas,
        } from "./blocks";
        export const data = {

          size: 1 };

        # Card
        {/* to do */}
        <Canvas of={() => <b>{1 > 0}</b>} note="a > b" />
        <Tip>
            Wrap it in `<Stack>`.
        </Tip>

        ```tsx
        import { Card } from "acme";
        # not a heading
        <Card />
        ```
    """
    [(headings, body)] = outline(text, "card.mdx")
    assert headings == ("Card",)
    assert body == '    Wrap it in `<Stack>`.\n\n```tsx\nimport { Card } from "acme";\n# not a heading\n<Card />\n```'


def test_plain_markdown_keeps_a_tag_that_a_sentence_speaks_of():
    assert outline("Prefer <Button> to <b>links</b> when a < b.")[0][1] == "Prefer <Button> to links when a < b."


def test_empty_sections_empty_fences_badges_and_comments_are_dropped():
    text = """
        # Tag
        [![build](a.svg)](b)
        <!--
        ## Hidden
        -->
        ## Basic
        ```ts file="./Basic.tsx"

        ```
        ## Sizes
        Two sizes.
        ```ts file="./Sizes.tsx"
        ```
    """
    assert outline(text) == [(("Tag", "Sizes"), "Two sizes.")]


def test_a_tag_that_never_closes_costs_no_text():
    assert outline("<Note open={\n\n## Next\nKept.", "a.mdx")[-1] == (("a", "Next"), "Kept.")


PIECES = [
    "# ",
    "\n",
    "```",
    "<A ",
    "{",
    "}",
    ">",
    "---\n",
    "title: x",
    "import a from ",
    "<!--",
    "`",
    "text",
    "- ",
    "|",
]


@given(st.lists(st.sampled_from(PIECES), max_size=40).map("".join), st.sampled_from(["a.md", "a.mdx"]))
def test_any_text_gives_non_empty_sections_in_order(text, file):
    sections = split_sections(text, file)
    lines = [section.line for section in sections]
    assert lines == sorted(lines)
    assert all(section.text.strip() and section.line <= text.count("\n") + 1 for section in sections)


@pytest.mark.parametrize(
    ("written", "read"),
    [
        ("<Do>Be brief.</Do><Dont>Add a form.</Dont>", "Do: Be brief. Don't: Add a form."),
        ('<Dont title="Nest cards"/>', "Don't: Nest cards"),
        ("<DontCard>\n\n- Nest\n\n</DontCard>", "Don't:\n\n- Nest"),
        ("<Rules.DoNot>Nest.</Rules.DoNot>", "Don't: Nest."),
        ('<DoDont\n type="don\'t" caption={"Nest\n cards"} />', "Don't: Nest cards"),
        ('<DoAndDont do="Group." dont="Nest." />', "Do: Group. Don't: Nest."),
        ("<Example dont>Nest.</Example>", "Don't: Nest."),
        ('<Callout variant="warning">Slow.</Callout>', "Caution: Slow."),
        (":::warning[Slow]\nWait.\n:::", "Caution: Slow\nWait."),
        ("<DoDont>\n#### Do\nGroup.\n#### Don\u2019t\nNest.\n</DoDont>", "Do:\nGroup.\nDon't:\nNest."),
        ('<Button variant="danger" title="Hint">Delete</Button>', "Delete"),
    ],
)
def test_advice_keeps_its_label_and_caption(written, read):
    first, after = split_sections(f"{written}\n\n## After\nText.", "a.mdx")
    assert (first.text, after.line) == (read, written.count("\n") + 3)
