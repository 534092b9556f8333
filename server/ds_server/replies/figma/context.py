"""The replies of the implementation context and of the lighter design context."""

from collections.abc import Iterable, Sequence
from typing import Any

from ds_figma.context import DesignContext
from ds_figma.icons.pictures import Picture
from ds_figma.layout import Layout
from ds_figma.styling import SameValue
from ds_server.replies import Reply
from ds_server.replies.figma.inspection import ROUNDS, checklist, guide, steps
from ds_server.replies.figma.instances import instances_data, instances_markdown, layer_name
from ds_server.replies.figma.variables import variables_data, variables_markdown, with_value
from ds_server.replies.markdown import blocks, code, fenced, imports, lines, shortened, some

_TOKENS_OF_A_VALUE = 3
_ROOTS = 3
_NOTE = 400
_LEGEND = (
    "One layer a line, children indented; a layer with no size hugs its content. A text's children are its differently "
    "styled parts. A snippet is Figma's, and unchecked. `s1` and `t1` stand for the style and the token of that name. "
    "`inside as p1` repeats the children of the layer marked `inside is p1`, with the contents listed in order."
)


def implementation_reply(context: DesignContext) -> Reply:
    """The layout comes last, so that it is what a large frame's further pages hold."""
    framework = context.stack.framework

    def markdown() -> str:
        return blocks(
            _head(context),
            _section("Guide", guide(framework)),
            lines("## Inspection checklist", checklist(framework)),
            _mappings(context, with_props=True),
            _layout(context.layout),
        )

    def data() -> dict[str, Any]:
        return {"guide": guide(framework), "checklist": [*steps(framework), ROUNDS]} | _data(context, with_props=True)

    return Reply(
        markdown, data, "Next: look at the screenshot, write the code, then inspect it, starting with checkCode."
    )


def design_reply(context: DesignContext) -> Reply:
    return Reply(
        lambda: blocks(_head(context), _mappings(context, with_props=False), _layout(context.layout)),
        lambda: _data(context, with_props=False),
        "To build this design, call getFigmaImplementationContext.",
    )


def _head(context: DesignContext) -> str:
    roots = some([f"{root.name and layer_name(root.name)} {root.id}".strip() for root in context.design.roots], _ROOTS)
    return blocks(
        f"# Figma node {roots} for {context.stack.project.key} ({context.stack.framework})",
        _section("Not known", context.design.unknown),
    )


def _mappings(context: DesignContext, with_props: bool) -> str:
    icons, placeholders = _split(context.pictures)
    return blocks(
        instances_markdown(context.instances, with_props),
        _section("Designers' notes", (shortened(note, _NOTE) for note in context.design.notes)),
        _section("Icons", map(_icon_line, icons)),
        _section("Placeholders", (f"{layer_name(p.layer)}: {code(p.code)} ({p.reason})" for p in placeholders)),
        variables_markdown(context.variables),
        _same_values(context.same_values),
    )


def _layout(layout: Layout) -> str:
    styles = [f"{name} = {look}" for name, look in layout.styles.items()]
    return lines("## Layout", _LEGEND, fenced(blocks(lines(*styles), lines(*layout.lines)), "text"))


def _section(title: str, items: Iterable[str]) -> str:
    listed = lines(*(f"- {item}" for item in dict.fromkeys(items)))
    return listed and f"## {title}\n{listed}"


def _split(pictures: Sequence[Picture]) -> tuple[list[Picture], list[Picture]]:
    return [each for each in pictures if each.icon], [each for each in pictures if not each.icon]


def _icon_line(icon: Picture) -> str:
    return f"{layer_name(icon.layer)} → {code(icon.code)}" + (
        f", {imports(icon.import_line)}" if icon.import_line else ""
    )


def _same_values(found: Sequence[SameValue]) -> str:
    listed = (
        f"{same.category} {code(same.value)}: {with_value(same.tokens, same.value, _TOKENS_OF_A_VALUE)}"
        for same in found
    )
    needed = dict.fromkeys(token.import_line for same in found for token in same.tokens[:_TOKENS_OF_A_VALUE])
    return lines(
        _section("Raw values that equal a token (use one if its purpose fits)", listed),
        *(f"Import: {imports(line)}" for line in needed if line),
    )


def _data(context: DesignContext, with_props: bool) -> dict[str, Any]:
    icons, placeholders = _split(context.pictures)
    return {
        "project": context.stack.project.key,
        "framework": context.stack.framework,
        "nodes": [{"id": root.id, "name": root.name} for root in context.design.roots],
        "unknown": context.design.unknown,
        **instances_data(context.instances, with_props),
        "notes": context.design.notes,
        "icons": [{"layer": each.layer, "expression": each.code, "import": each.import_line} for each in icons],
        "placeholders": [{"layer": p.layer, "kind": p.kind, "code": p.code, "reason": p.reason} for p in placeholders],
        **variables_data(context.variables),
        "sameValue": [
            {
                "category": same.category,
                "value": same.value,
                "tokens": [{"token": t.expression, "import": t.import_line} for t in same.tokens[:_TOKENS_OF_A_VALUE]],
            }
            for same in context.same_values
        ],
        "styles": context.layout.styles,
        "layout": context.layout.lines,
    }
