"""Examples, descriptions and categories from Storybook stories."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path, PurePosixPath

from ds_parsers.docs.examples import MAX_EXAMPLE_CHARS, MAX_EXAMPLES, example_cost
from ds_parsers.docs.intro import opening_sentences
from ds_parsers.docs.usage import used_names
from ds_parsers.model import Component, Example
from ds_parsers.names import folded, words
from ds_parsers.react.csf import Story, StoryFile, read_story_file
from ds_parsers.react.grammar import parse_source
from ds_parsers.react.scopes import Scope, bind
from ds_parsers.react.story_code import free_names, story_code, with_declarations
from ds_parsers.tree import SourceTree

_STORY_FILE = re.compile(r"(?:^|\.)stor(?:y|ies)\.m?[jt]sx?$")
_STORYBOOK_MODULE = re.compile(r"@?storybook\b")
_EMPTY_GROUPS = frozenset({"components", "component", "ui", "stories", "example", "examples", "designsystem", "core"})

_Ranked = tuple[tuple[bool, bool, float], Example]


def add_story_examples(tree: SourceTree, components: Sequence[Component]) -> tuple[Component, ...]:
    """A story is an example of its meta's component, and of those from the same folder that it renders."""
    updated = list(components)
    by_name: dict[str, list[int]] = {}
    for index, component in enumerate(components):
        by_name.setdefault(folded(component.name), []).append(index)
    found: dict[int, list[_Ranked]] = {}
    for scope, stories in _story_files(tree):
        file = tree.relative(scope.path)
        candidates = next(filter(None, (by_name.get(folded(name)) for name in _subject_names(scope, stories))), None)
        if not candidates:
            continue
        folders = set(file.split("/"))
        owner = max(candidates, key=lambda index: len(folders.intersection(components[index].file.split("/")[:-1])))
        updated[owner] = _described(updated[owner], stories)
        folder = PurePosixPath(components[owner].file).parent
        for example in _examples(scope, stories, components[owner], file):
            cost = example_cost(example, needs_files=_needs_files(scope, example.code, by_name))
            for name in used_names(example.code, elements=True):
                for index in by_name.get(folded(name), ()):
                    if components[index].name == name and PurePosixPath(components[index].file).is_relative_to(folder):
                        found.setdefault(index, []).append(((index != owner, *cost), example))
    for index, ranked in found.items():
        best = {example.code: example for _, example in sorted(ranked, key=lambda pair: pair[0])}
        updated[index] = replace(
            updated[index], examples=(*updated[index].examples, *list(best.values())[:MAX_EXAMPLES])
        )
    return tuple(updated)


def _story_files(tree: SourceTree) -> Iterator[tuple[Scope, StoryFile]]:
    beside = [folder / "stories" for folder in tree.ancestors()[1:2]]
    files = [*tree.files, *tree.files_under(folder for folder in beside if folder.is_dir() and tree.locate(folder))]
    for path in dict.fromkeys(files):
        if _STORY_FILE.search(path.name) and (text := tree.read(path)):
            syntax = parse_source(text, path.name, partial(_report, tree, path))
            scope = bind(Scope(path, syntax), syntax.root.named_children)
            if stories := read_story_file(scope):
                yield scope, stories


def _report(tree: SourceTree, path: Path, line: int) -> None:
    tree.skip(path, f"has a syntax error in the story at line {line}")


def _subject_names(scope: Scope, stories: StoryFile) -> list[str]:
    link = scope.imports.get(stories.component)
    if stories.component and stories.component not in scope.symbols:
        return [link.name if link and link.name != "default" else stories.component, f"{stories.component}.Root"]
    return [*reversed(stories.title.split("/")), scope.path.name.partition(".")[0], scope.path.parent.name]


def _described(component: Component, stories: StoryFile) -> Component:
    levels = stories.title.split("/")
    own = next((depth for depth, level in enumerate(levels) if folded(level) == folded(component.name)), -1)
    group = next((level for level in reversed(levels[:own]) if folded(level) not in _EMPTY_GROUPS), "")
    return replace(
        component,
        page_intro=component.page_intro or opening_sentences(stories.description),
        category=component.category or " ".join(words(group)),
    )


def _examples(scope: Scope, stories: StoryFile, component: Component, file: str) -> Iterator[Example]:
    for story in stories.stories:
        # Without a render function, Storybook passes the args to the meta's component, which may be a local wrapper.
        if story.render is None and (not stories.component or stories.component in scope.symbols):
            continue
        code = story_code(scope, story if story.render else _without_controls(story, component), component.name)
        code = with_declarations(scope, code, MAX_EXAMPLE_CHARS)
        modules = (scope.imports[name].specifier or "" for name in free_names(code) & scope.imports.keys())
        if len(code) <= MAX_EXAMPLE_CHARS and not any(map(_STORYBOOK_MODULE.match, modules)):
            yield Example(code, story.title, file)


def _without_controls(story: Story, component: Component) -> Story:
    """Args may drive decorators. Those that are certainly not props are left out."""
    signatures = component.signatures
    if not signatures or any(signature.element or signature.also_takes for signature in signatures):
        return story
    props = {"children", *(param.name for signature in signatures for param in signature.params)}
    return replace(story, args={name: node for name, node in story.args.items() if name in props})


def _needs_files(scope: Scope, code: str, components: dict[str, list[int]]) -> bool:
    """Whether it uses a helper from beside the story, which an app does not have."""
    imported = (name for name in free_names(code) & scope.imports.keys() if folded(name) not in components)
    return any((scope.imports[name].specifier or "").startswith(".") for name in imported)
