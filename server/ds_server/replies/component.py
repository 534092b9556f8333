"""The reply of getComponent."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from itertools import islice
from pathlib import PurePosixPath
from typing import Any

from ds_catalog.lookup import Found, exported
from ds_indexer.prose import opening
from ds_parsers.model import Component, Example
from ds_parsers.names import folded
from ds_server.replies import Include, Reply
from ds_server.replies.excerpt import short_examples
from ds_server.replies.markdown import blocks, code, deprecation, fenced, lines, some
from ds_server.replies.params import EVERYTHING, LEVELS, Detail, ParamWriter, is_folded

_ALONE = 3200
"""Characters for one component, about 900 tokens."""
_AMONG_OTHERS = 1500
"""For each of several, so that a whole screen's components fit an agent's budget."""
_SHORT_EXAMPLE = 0.4
"""The share of that which an example may take."""
_PARTS = 20
_PART_TITLES = {"component": "Parts", "modifier": "Modifiers", "style": "Styles"}


def component_reply(found: Sequence[Found], problems: Sequence[str], include: Collection[Include]) -> Reply:
    def markdown() -> str:
        budget = _ALONE if len(found) <= 2 else _AMONG_OTHERS
        given: set[str] = set()
        return blocks(*problems, *(_fitted(one, include, budget, given) for one in found))

    def data() -> dict[str, Any]:
        return {"components": [_data(one, include) for one in found]} | ({"errors": problems} if problems else {})

    missing = [name for name in ("props", "examples", "source") if name not in include]
    return Reply(markdown, data, f"More with include={missing}." if missing else "")


def _fitted(found: Found, include: Collection[Include], budget: int, given: set[str]) -> str:
    """The fullest account within the budget. No level leaves out a component's own prop.

    `given` collects the code of the reply's examples, since a component and its parts often share one.
    """
    component, fence = found.entry.component, found.project.platform.fence
    examples = [example for example in _examples(found, include, budget) if example.code not in given]
    given.update(example.code for example in examples)
    shown = blocks(*(lines(f"Example: {e.title}" if e.title else "Example:", fenced(e.code, fence)) for e in examples))
    room = budget - (0 if "examples" in include else len(shown))
    relatives = _relatives(found)
    for detail in [EVERYTHING] if "props" in include else LEVELS:
        text = _facts(found, relatives, detail)
        if len(text) <= room:
            break
    source = lines(f"Source, {component.file}:{component.line}:", fenced(component.source, fence))
    return blocks(text, shown, source if "source" in include else "")


def _examples(found: Found, include: Collection[Include], budget: int) -> tuple[Example, ...]:
    """Only those that pass checkCode, since a library's own docs go out of date too."""
    from ds_catalog.check.checking import check_example  # loaded on first use, like the grammars

    component = found.entry.component
    short = short_examples(component.examples, component.name, int(budget * _SHORT_EXAMPLE))
    offered = component.examples if "examples" in include else short
    sound = (example for example in offered if not check_example(found.project, example.code).count("error"))
    return tuple(islice(sound, None if "examples" in include else 1))


def _facts(found: Found, relatives: str, detail: Detail) -> str:
    component, account = found.component, found.entry.account
    writer = ParamWriter(detail, account.props if account else {})
    several = len(component.signatures) > 1
    doc = account.purpose if account else component.doc or component.page_intro or found.entry.summary
    head = lines(
        f"# {component.name}" + ("" if component.kind == "component" else f" ({component.kind})"),
        fenced(component.import_line, found.project.platform.fence) if component.import_line else "No import needed.",
        deprecation(component.deprecated),
        opening(doc, max(3 * detail.doc, 200)),
        f"Not for: {'; '.join(account.anti_patterns)}" if account and account.anti_patterns else "",
        f"Same as {component.alias_of}." if component.alias_of else "",
        f"Part of {component.parent}." if component.parent and f"Part of {component.parent}" not in doc else "",
        f"Only works inside {code(component.requires)}." if component.requires else "",
        relatives,
        f'Guide: getGuidelines(query="{component.page}")' if component.page else "",
    )
    signatures = (
        writer.signature(signature, f"Overload {number}" if several else "Props")
        for number, signature in enumerate(component.signatures, 1)
    )
    return blocks(head, *signatures)


def _relatives(found: Found) -> str:
    parts: dict[str, list[str]] = {}
    for part in _parts(found):
        parts.setdefault(_PART_TITLES[part.kind], []).append(part.name)
    return lines(
        *(f"{title}: {some(names, _PARTS)}." for title, names in parts.items()),
        f"Related: {', '.join(family)}." if (family := _family(found, parts)) else "",
    )


def _parts(found: Found) -> list[Component]:
    """With the members that have a better name elsewhere, as `Form.Button` has."""
    owner, parts = found.entry.component, found.project.parts_of(found.component)
    listed = {part.name for part in parts}
    others = (entry.component for entry in found.project.components.rows)
    members = (c for c in others if c.name.rpartition(".")[0] == owner.name and c.module == owner.module)
    return [*parts, *(member for member in members if member.alias_of and member.alias_of not in listed)]


def _family(found: Found, parts: Mapping[str, list[str]]) -> list[str]:
    """The others in a folder that is named after it, as `Tab` and `TabList` are in that of `Tabs`."""
    owner = found.entry.component
    folder = PurePosixPath(owner.file).parent
    if folded(folder.name).removesuffix("s") != folded(owner.name).removesuffix("s"):
        return []
    said = {owner.name, owner.parent, *(name for names in parts.values() for name in names)}
    others = (entry.component for entry in found.project.components.rows)
    near = (c for c in others if c.module == owner.module and c.file.startswith(f"{folder}/") and not c.alias_of)
    names = [c.name for c in near if c.name not in said and c.deprecated is None and "." not in c.name]
    return names if len(names) <= _PARTS else []


def _data(found: Found, include: Collection[Include]) -> dict[str, Any]:
    whole = found.component
    signatures = [
        replace(signature, params=tuple(p for p in signature.params if "props" in include or not is_folded(p)))
        for signature in whole.signatures
    ]
    component = replace(
        whole,
        signatures=tuple(signatures),
        examples=_examples(found, include, _ALONE),
        source=whole.source if "source" in include else "",
    )
    hidden = [p.name for signature in whole.signatures for p in signature.params if is_folded(p)]
    data = exported(replace(found, entry=replace(found.entry, component=component)))
    return data | ({"folded_props": list(dict.fromkeys(hidden))} if hidden and "props" not in include else {})
