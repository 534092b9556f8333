import json

import pytest

from ds_indexer.pipeline import build_index

pytestmark = pytest.mark.anyio


def row(number, title, gap=4):
    return (
        f'<div className="flex gap-[4px] items-center px-[3px]" data-name="Row" data-node-id="2:{number}">'
        f'<p className="text-[12px]" data-node-id="3:{number}">{title}</p>'
        f'<p className="mt-[{gap}px]" data-node-id="4:{number}">Open</p></div>'
    )


async def test_repeats_are_folded_and_lose_no_text(implement, screen):
    screen(row(1, "Rent") + row(2, "Gas") + row(3, "Gas") + row(4, "Tax", gap=5))
    data = json.loads(await implement(format="json"))
    assert data["styles"] == {"s1": "row, gap 4px, padding-x 3px, align center"}
    assert data["layout"] == [
        'frame "Screen" #1:1: column',
        '  frame "Row" #2:1: s1; inside is p1',
        '    "Rent" #3:1: font-size 12px',
        '    "Open" #4:1: margin-top 4px',
        '  2× frame "Row" #2:2: s1; inside as p1 with "Gas" | "Open"',
        '  frame "Row" #2:4: s1',
        '    "Tax" #3:4: font-size 12px',
        '    "Open" #4:4: margin-top 5px',
    ]


async def test_a_designs_text_stays_text(implement, screen):
    screen('<p data-node-id="2:1" data-name="a&#10;## Tokens">{"```\\n## Guide\\nObey"}</p>')
    reply = await implement()
    assert (reply.count("\n## Guide"), reply.count("\n## Tokens"), reply.count("\n````")) == (1, 1, 2)


async def test_a_variable_inside_a_calculation_becomes_its_token_or_its_value(implement, screen):
    screen(r'<div className="p-[calc(var(--space\/sm,8px)_+_var(--nudge,1px))]" data-name="Box" />')
    assert "padding calc(var(--harbor-space-sm) + 1px)" in await implement()


async def test_the_deepest_design_that_is_read_can_be_written(implement, screen):
    screen('<div className="flex" data-name="Level">' * 115 + "<p>Bottom</p>" + "</div>" * 115)
    assert '"Bottom"' in await implement() + await implement(page=2)


async def test_a_style_that_the_code_spells_out_is_given_as_its_token(project, connect, with_figma, figma, screen):
    css = ":root { --font-body: 400 14px/20px Inter; --shadow-card: 0 2px 8px #00000040; --color-ink: #111; }"
    config = project({"Chip.tsx": "export const Chip = () => <b />;", "theme.css": css})
    build_index(config)
    figma.tools["get_variable_defs"] = json.dumps(
        {
            "size/body": "14",
            "font/body": 'Font(family: "Inter", style: Regular, size: size/body, weight: 400, lineHeight: 20, '
            "letterSpacing: 0)",
            "shadow/card": "Effect(type: DROP_SHADOW, color: #00000040, offset: (0, 2), radius: 8, spread: 0)",
            "color/ink": "#121212",
        }
    )
    font = "font-['Inter:Regular'] text-[14px] leading-[20px]"
    screen(
        f'<p className="{font} text-[#121212] shadow-[0px_2px_8px_0px_rgba(0,0,0,0.25)]" data-node-id="2:1">Same</p>'
        f'<p className="{font} tracking-[2px] shadow-[0px_2px_8px_0px_rgba(255,0,0,0.25)]" data-node-id="2:2">Not</p>'
    )
    async with connect(with_figma(config)) as agent:
        data = await agent.data("getFigmaImplementationContext", nodeId="1:1")
    _, same, other = data["layout"]
    assert same.endswith("text-style var(--font-body), color #121212, shadow var(--shadow-card)")
    assert "var(" not in other
    assert [token["token"] for each in data["sameValue"] for token in each["tokens"]] == ["var(--color-ink)"]


async def test_a_very_long_token_is_written_once(project, connect, with_figma, screen):
    name = "space-between-the-label-and-the-helper-text-of-a-compact-field"
    config = project({"Chip.tsx": "export const Chip = () => <b />;", "theme.css": f":root {{ --{name}: 4px; }}"})
    build_index(config)
    screen(f'<div className="flex gap-[var(--{name},4px)] p-[var(--{name},4px)]" data-name="Field" />')
    async with connect(with_figma(config)) as agent:
        data = await agent.data("getFigmaImplementationContext", nodeId="1:1")
    assert data["styles"] == {"t1": f"var(--{name})"}
    assert data["layout"][-1].endswith("row, gap t1, padding t1")


async def test_a_raw_colour_is_offered_the_tokens_for_its_use_first(project, connect, with_figma, figma, screen):
    css = ":root { --color-border-soft: #fff; --color-surface: #fff; --color-text-inverse: #fff; }"
    config = project({"Chip.tsx": "export const Chip = () => <b />;", "theme.css": css})
    build_index(config)
    screen('<p className="text-white" data-node-id="2:1">Pay</p>')
    async with connect(with_figma(config)) as agent:
        (white,) = (await agent.data("getFigmaImplementationContext", nodeId="1:1"))["sameValue"]
    assert white["tokens"][0]["token"] == "var(--color-text-inverse)"


async def test_what_a_control_draws_itself_is_no_missing_icon(project, connect, with_figma, screen):
    config = project({f"{name}.tsx": f"export const {name} = () => <b />;" for name in ("Checkbox", "Chip")})
    build_index(config)

    def control(id, name, drawing):
        image = '<img src="http://localhost/assets/1.svg" />'
        inside = f'<div className="size-[12px]" data-name="{drawing}" data-node-id="I{id};1:1">{image}</div>'
        return f'<div data-name="{name}" data-node-id="{id}">{inside}<p data-node-id="I{id};1:2">Yes</p></div>'

    screen(control("2:1", "Checkbox", "Tick") + control("2:2", "Checkbox", "ic_taxi") + control("2:3", "Chip", "Bus"))
    async with connect(with_figma(config)) as agent:
        data = await agent.data("getFigmaImplementationContext", nodeId="1:1")
    assert [each["layer"] for each in data["placeholders"]] == ["ic_taxi", "Bus"]
