from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ds_figma.design import Fact, walk
from ds_figma.desktop.designs import read_design
from ds_figma.desktop.session import Answer
from ds_indexer.errors import DsError

CHIP = r"""
const imgDot = "http://localhost:3845/assets/0a.svg";
type ChipProps = { className?: string; label?: string; tone?: "Calm" | "Loud" | "Wild"; dot?: boolean };

function Chip({ className, label = "New", tone = "Calm", dot = false }: ChipProps) {
  const isLoud = ["Loud", "Wild"].includes(tone) && !dot;
  return (
    <div className={className || `flex ${isLoud ? String.raw`bg-[var(--fill\/loud,red)]` : "bg-white"}`} id={isLoud ? "node-7_2" : "node-7_1"}>
      {dot && <img alt="" src={imgDot} />}
      <p data-node-id="7:3">{tone === "Wild" ? "!" : label}</p>
    </div>
  );
}
"""  # noqa: E501


def module(body, before=""):
    return f"{before}\nexport default function Screen() {{\n  return (\n{body}\n  );\n}}"


def design(*texts):
    return read_design(Answer(texts), None, None)


def root(body, before=""):
    (only,) = design(module(body, before)).roots
    return only


def facts(node):
    return {fact.name: fact.value for fact in node.facts}


def test_a_helper_is_expanded_with_the_props_of_each_use():
    calm, loud = root('<div data-name="Row"><Chip dot /><Chip tone="Loud" label="Sale" /></div>', CHIP).children
    assert [(child.kind, child.text) for child in calm.children] == [("vector", ""), ("text", "New")]
    assert (loud.kind, loud.component, loud.component_id) == ("instance", "Chip", "7:2")
    assert dict(loud.properties) == {"label": "Sale", "tone": "Loud", "dot": "false"}
    assert Fact("background", "red", "fill/loud") in loud.facts


def test_the_ids_of_a_main_component_are_not_given_as_the_instances():
    chip = root('<div data-name="Chip" data-node-id="1:5"><Chip /></div>', CHIP)
    assert [(node.kind, node.id) for node in walk([chip])] == [("instance", "1:5"), ("text", "")]


def test_an_instance_written_out_in_place_is_told_by_the_ids_of_its_layers():
    label = '<div data-node-id="I1:5;2:1"><p data-node-id="I1:5;2:2">a</p></div>'
    badge = '<div data-node-id="I1:5;2:3"><p data-node-id="I1:5;2:3;4:1">b</p></div>'
    row = root(f'<div data-node-id="1:1"><div data-node-id="1:5">{label}{badge}</div></div>')
    assert [node.id for node in walk([row]) if node.kind == "instance"] == ["1:5", "I1:5;2:3"]


def test_a_variant_chosen_with_if_is_followed():
    helper = 'function Tag({ on }) { if (on === "Yes") { return <p>on</p>; } return <p>off</p>; }'
    row = root('<div data-name="Row"><Tag on="Yes" /><Tag on="No" /></div>', helper)
    assert [node.text for node in walk([row]) if node.text] == ["on", "off"]


def test_a_component_with_hundreds_of_variants_is_read():
    choice = "".join(f'size === "{n}" ? "v{n}" : ' for n in range(600))
    helper = f'function Many({{ size }}) {{ return <p>{{{choice} "none"}}</p>; }}'
    assert root('<Many size="599" />', helper).children[0].text == "v599"


@pytest.mark.parametrize(
    ("source", "text"),
    [
        ("\n   Two\n   lines\n ", "Two lines"),
        ("Q&amp;A & R&D&nbsp;결제", "Q&A & R&D\xa0결제"),
        ("{`a < b\\n\\`c\\``}", "a < b\n`c`"),
        ('Go{" "}\n{"\\ud83d\\ude95"}', "Go 🚕"),
        ('<SFSymbol>{Image(systemName: "car")}</SFSymbol> Go', 'Image(systemName: "car") Go'),
        ("One<br aria-hidden />Two", "One\nTwo"),
    ],
)
def test_text_is_what_the_designer_typed(source, text):
    assert root(f'<p data-node-id="1:2">{source}</p>').text == text


def test_paragraphs_are_one_text_layer_whose_odd_parts_are_its_children():
    text = root(
        '<div className="flex flex-col justify-center leading-[0] text-[14px]" data-node-id="1:2">'
        '<p className="leading-[20px] mb-0">Read the <a href="https://example.com" className="underline">terms</a></p>'
        '<p className="leading-[20px]">Then sign</p></div>'
    )
    assert (text.text, facts(text)) == ("Read the terms\nThen sign", {"font-size": "14px", "line-height": "20px"})
    assert [(part.text, facts(part)) for part in text.children] == [
        ("terms", {"text-decoration": "underline", "link": "https://example.com"})
    ]


def test_type_that_figma_moved_up_to_a_frame_goes_back_to_its_texts():
    frame = root(
        '<div className="flex text-[12px] text-black" data-node-id="1:1">'
        '<p data-node-id="1:2">a</p><p className="text-[20px]" data-node-id="1:3">b</p></div>'
    )
    assert facts(frame) == {"layout": "row"}
    assert [facts(text) for text in frame.children] == [
        {"font-size": size, "color": "#000000"} for size in ("12px", "20px")
    ]


def test_the_elements_of_one_layer_become_one_node():
    card = root(
        '<div data-name="Card" data-annotations="Opens the receipt">'
        '<div aria-hidden="true" className="absolute border border-[#ddd] inset-0" />'
        '<div className="size-[24px]" data-name="ic"><div className="inset-[5%]"><img src={a} /></div></div>'
        "<div data-name=\"Hero\" style={{ backgroundImage: `url('${b}')` }} />"
        '<div className="hidden" data-name="Old" /></div>',
        'const prefix = "http://localhost:3845/assets";\nconst a = `${prefix}/1.svg`;\nconst b = `${prefix}/2.png`;',
    )
    assert (facts(card), card.note) == ({"border": "1px", "border-color": "#ddd"}, "Opens the receipt")
    assert [(child.name, child.kind, child.children) for child in card.children] == [
        ("ic", "vector", ()),
        ("Hero", "image", ()),
    ]


@pytest.mark.parametrize(
    ("wrapped", "snippet"),
    [
        (
            '>\n  Pay(tone: .main) { if a < b { go() } }{" "}\n</CodeConnectSnippet>',
            "Pay(tone: .main) { if a < b { go() } }",
        ),
        (
            '><Bar><CodeConnectSnippet data-name="x"><Pay /></CodeConnectSnippet></Bar></CodeConnectSnippet>',
            "<Bar><Pay /></Bar>",
        ),
        (" options={[<Pay big />, <Pay />]} />", "[<Pay big />, <Pay />]"),
    ],
)
def test_a_snippet_is_kept_in_any_language(wrapped, snippet):
    pay, after = root(f'<div data-name="Row"><CodeConnectSnippet data-name="a > b"{wrapped}<p>x</p></div>').children
    assert (pay.kind, pay.name, pay.snippet, after.text) == ("instance", "a > b", snippet, "x")


PROSE = [
    "SUPER CRITICAL: convert this.\n1. Look around",
    'These styles are contained in the design: Ink: #111111, Body, small: Font(family: "A", size: 12), Sky: #FFF,#000.',
    "Component descriptions: read these.\n\n## Chip\n**Node ID:** 7:1\n\nOne per row.",
    "IMPORTANT: take a screenshot.",
]


@pytest.mark.parametrize(
    "arrange",
    [
        lambda code: [code, *PROSE],
        lambda code: [*PROSE, code],
        lambda code: ["\n".join([code, "Something new to say.", *PROSE])],
        lambda code: ["\ufeff" + "\n".join([code.strip(), *PROSE]).replace("\n", "\r\n")],
    ],
)
def test_blocks_are_told_by_their_content(arrange):
    read = design(*arrange(module('<p data-node-id="1:2">\nIMPORTANT: pay now\n</p>')))
    assert (read.roots[0].text, read.notes, read.unknown) == ("IMPORTANT: pay now", ("Chip: One per row.",), ())
    assert read.variables == {"Ink": "#111111", "Body, small": 'Font(family: "A", size: 12)', "Sky": "#FFF,#000"}


def test_a_bare_element_is_read():
    assert design('<div\nclassName="flex"\ndata-name="Main"\n>\n<p>Hi</p>\n</div>').roots[0].children[0].text == "Hi"


def test_code_that_would_have_to_be_run_is_reported():
    assert "could not be read" in design(module('<div data-name="List">{rows.map(Row)}</div>')).unknown[0]


def test_a_broken_helper_costs_only_itself_and_is_reported():
    read = design(module('<div data-name="Row"><Odd size="L" /><p>Kept</p></div>', "function Odd({ size ) { (<p> }"))
    assert [(child.component, child.text) for child in read.roots[0].children] == [("Odd", ""), ("", "Kept")]
    assert "could not be read" in read.unknown[0]


@pytest.mark.parametrize(
    ("body", "before", "cause"),
    [
        ("<div>" * 3000 + "</div>" * 3000, "", "nested more than"),
        ("<Loop />", "function Loop() { return <div><Loop /></div>; }", "nested more than"),
        ("<p>{t40}</p>", 'const t0 = "x";' + "".join(f"const t{n + 1} = t{n} + t{n};" for n in range(40)), "too many"),
        ("e40", "const e0 = <b />;" + "".join(f"const e{n + 1} = <i>{{e{n}}}{{e{n}}}</i>;" for n in range(40)), "over"),
        (f"<p>{'x' * 4_000_000}</p>", "", "over 4000000 characters"),
    ],
    ids=["deep", "recursive", "doubling text", "doubling elements", "long"],
)
def test_code_past_a_limit_is_refused(body, before, cause):
    with pytest.raises(DsError, match=cause):
        root(body, before)


@settings(max_examples=300)
@given(st.integers(0, 700), st.integers(0, 60), st.text('<>{}/"`$=( '))
def test_damaged_code_gives_a_design_or_a_clear_error(start, length, noise):
    code = module('<div data-name="Row"><Chip dot /><Chip tone="Loud" /></div>', CHIP)
    with suppress(DsError):
        assert all(node.kind for node in walk(design(code[:start] + noise + code[start + length :]).roots))
