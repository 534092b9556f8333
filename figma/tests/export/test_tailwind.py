import pytest
from hypothesis import given
from hypothesis import strategies as st

from ds_figma.export.tailwind import read_facts


def said(classes, **style):
    facts = read_facts(classes, style).values()
    return {fact.name: (fact.value, fact.variable) if fact.variable else fact.value for fact in facts}


@pytest.mark.parametrize(
    ("classes", "facts"),
    [
        ("content-stretch relative shrink-0 min-w-px not-italic [word-break:break-word] leading-[0]", {}),
        ("flex-col flex items-center justify-between", {"layout": "column", "align": "center", "justify": "between"}),
        ("flex-[1_0_0] w-full h-px", {"grow": "1", "width": "100%", "height": "1px"}),
        ("size-6 h-[20px]", {"width": "24px", "height": "20px"}),
        ("absolute -top-2 left-1/2", {"position": "absolute", "top": "-8px", "left": "50%"}),
        ("px-[12px] pt-1.5 gap-x-[4px]", {"padding-x": "12px", "padding-top": "6px", "column-gap": "4px"}),
        ("text-[14px] text-white text-right", {"font-size": "14px", "color": "#ffffff", "text-align": "right"}),
        ("border-b border-[#ddd] border-solid", {"border-bottom": "1px", "border-color": "#ddd"}),
        ("border-[0px_0px_1px] border-black", {"border": "0px 0px 1px", "border-color": "#000000"}),
        ("rounded-tl-[4px] opacity-40", {"radius-top-left": "4px", "opacity": "0.4"}),
        ("shadow-[0px_1px_2px_0px_rgba(0,0,0,0.1)]", {"shadow": "0px 1px 2px 0px rgba(0,0,0,0.1)"}),
        (
            "font-['Noto_Sans:Semi_Bold_Italic',_sans-serif]",
            {"font-family": "Noto Sans", "font-weight": "600", "font-style": "italic"},
        ),
        ("[grid-area:1_/_1] something-new", {"grid-area": "1 / 1", "something-new": ""}),
    ],
)
def test_classes_become_plain_facts(classes, facts):
    assert said(classes) == facts


@pytest.mark.parametrize(
    ("classes", "facts"),
    [
        (r"gap-[var(--space\/100,8px)]", {"gap": ("8px", "space/100")}),
        ("gap-[var(--spacing/24,24px)]", {"gap": ("24px", "spacing/24")}),
        ("bg-[var(--veil,rgba(0,0,0,0.5))]", {"background": ("rgba(0,0,0,0.5)", "veil")}),
        ("text-[color:var(--ink,var(--ink,#666))]", {"color": ("#666", "ink")}),
        ("text-[length:var(--Typo-body_small,14px)]", {"font-size": ("14px", "Typo-body_small")}),
        (r"bg-[var(--grey-\(old\),white)]", {"background": ("#ffffff", "grey-(old)")}),
        (
            "border-[var(--line,1px)] border-[var(--edge,#ddd)]",
            {"border": ("1px", "line"), "border-color": ("#ddd", "edge")},
        ),
        (
            "font-[family-name:var(--face,'Open_Sans:Bold',sans-serif)] font-[var(--strong,500)]",
            {"font-family": ("Open Sans", "face"), "font-weight": ("500", "strong")},
        ),
        ("p-[calc(var(--pad,8px)_-_1px)]", {"padding": "calc(var(--pad,8px) - 1px)"}),
    ],
)
def test_a_variable_is_kept_with_its_fallback(classes, facts):
    assert said(classes) == facts


def test_a_style_object_gives_facts_too():
    assert said("", backgroundImage="linear-gradient(red, blue)", fontVariationSettings="'wdth' 100") == {
        "background-image": "linear-gradient(red, blue)"
    }


@given(st.sampled_from(["gap", "text", "border", "font", "w", "opacity"]), st.text("var(-),[]\\_/:10px"))
def test_any_value_gives_a_fact(prefix, value):
    assert read_facts(f"{prefix}-[{value}]", {})
