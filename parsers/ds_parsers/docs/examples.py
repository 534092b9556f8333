"""Examples from the code blocks of pages."""

import os
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from ds_parsers.docs.markdown import CodeBlock, Page, is_history
from ds_parsers.docs.pages import uses_elements
from ds_parsers.docs.usage import imported_names, used_names
from ds_parsers.model import Component, Example
from ds_parsers.platforms import Platform
from ds_parsers.tree import SourceTree

MAX_EXAMPLES = 5
MAX_EXAMPLE_CHARS = 8000
"""Half of a reply. Anything longer is a demo app."""
BASIC_DISCOUNT = 3
"""An example that is called basic ranks as if it were this many times shorter."""

_BASIC = re.compile(r"\b(?:basic|default|simple|usage|primary)\b", re.IGNORECASE)
_NOT_TO_COPY = re.compile(
    r"\b(?:don['’]?ts?|do not|incorrect|wrong|bad|avoid|testing|tests?)\b|❌",
    re.IGNORECASE,
)
_WARNING_COMMENT = re.compile(r"(?://|/\*) ?(?:❌|🚫|(?:bad|wrong|incorrect|don't|before)\b:? *(?:\*/|$))", re.I | re.M)


@dataclass(frozen=True, slots=True)
class _Candidate:
    example: Example
    page: str
    imports: dict[str, str]
    cost: tuple[bool, float]


def add_examples(
    tree: SourceTree, components: Sequence[Component], pages: Sequence[Page], platform: Platform
) -> tuple[Component, ...]:
    users: dict[str, list[_Candidate]] = {}
    for page in pages:
        for candidate in _candidates(tree, page, platform):
            for name in used_names(candidate.example.code, elements=uses_elements(platform)):
                users.setdefault(name, []).append(candidate)
    namesakes = Counter(component.name for component in components)
    modules = {(component.name, component.module) for component in components}

    def fits(candidate: _Candidate, component: Component) -> bool:
        """Whether the name in the code is this component, and not a namesake in or outside the library."""
        source = candidate.imports.get(component.name.partition(".")[0])
        if source == component.module:
            return True
        if candidate.page == component.page:
            return (component.name, source) not in modules
        return source is None and namesakes[component.name] == 1

    extended = []
    for component in components:
        fitting = [candidate for candidate in users.get(component.name, ()) if fits(candidate, component)]
        fitting.sort(key=lambda candidate: (candidate.page != component.page, candidate.cost))
        known = {example.code for example in component.examples}
        new = {each.example.code: each.example for each in fitting if each.example.code not in known}
        extended.append(replace(component, examples=(*component.examples, *list(new.values())[:MAX_EXAMPLES])))
    return tuple(extended)


def example_cost(example: Example, *, needs_files: bool) -> tuple[bool, float]:
    """Lowest for what is self-contained, short and basic."""
    return needs_files, len(example.code) / (BASIC_DISCOUNT if _BASIC.search(example.title) else 1)


def _candidates(tree: SourceTree, page: Page, platform: Platform) -> Iterator[_Candidate]:
    for block in page.blocks:
        misleads = any(is_history(heading) or _NOT_TO_COPY.search(heading) for heading in block.headings)
        if misleads or block.language not in platform.languages:
            continue
        example = _example(tree, page, block, platform)
        if example and len(example.code) <= MAX_EXAMPLE_CHARS and not _WARNING_COMMENT.search(example.code):
            imports = imported_names(example.code)
            needs_files = any(module.startswith(".") for module in imports.values())
            yield _Candidate(example, page.file, imports, example_cost(example, needs_files=needs_files))


def _example(tree: SourceTree, page: Page, block: CodeBlock, platform: Platform) -> Example | None:
    if not block.points_at:
        return Example(block.code, block.headings[-1], page.file)
    path = Path(os.path.normpath(os.path.join(tree.root, os.path.dirname(page.file), block.points_at)))
    is_relative = not os.path.isabs(block.points_at) and "\0" not in block.points_at
    if not is_relative or not block.points_at.endswith(platform.suffixes) or tree.excludes(path):
        return None
    if os.pardir in block.points_at and not path.is_relative_to(tree.root):
        if not os.path.exists(path):
            return None  # an installed package's pages point at the other packages of its repository
        if not path.is_relative_to(tree.workspace):
            tree.skip(tree.root / page.file, f"points at {block.points_at}, which is outside the project")
            return None
    code = tree.read(path)
    return Example(code.strip(), block.headings[-1], tree.relative(path)) if code else None
