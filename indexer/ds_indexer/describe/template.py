"""Describes components from their names, docs and UI patterns, and from an LLM's account where there is one."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import replace

from ds_indexer.describe.naming import plain_namer
from ds_indexer.entry import SURE, Account, Entry, own_params
from ds_indexer.lexicon import patterns
from ds_indexer.lexicon.assign import assign
from ds_indexer.prose import for_model, opening
from ds_indexer.terms import terms
from ds_parsers.model import Component, Library

_LIKELY = 0.5
_SUMMARY_LENGTH = 110
_DOC_LENGTH = 260
_KEYWORD_DOC_LENGTH = 600
_AXES = {"h": "horizontal", "x": "horizontal", "v": "vertical", "y": "vertical"}
"""As in `HStack`."""
_NAME_REPEATS = 2


def describe(
    library: Library, aliases: Mapping[str, tuple[str, ...]], account_of: Callable[[Component], Account | None]
) -> list[Entry]:
    plain_name = plain_namer(library)
    entries = [
        _entry(component, plain_name(component), aliases.get(component.name, ()), account_of(component))
        for component in library.components
    ]
    return _categorized(entries)


def _categorized(entries: list[Entry]) -> list[Entry]:
    """A category that holds most of a library says nothing, so those components take their pattern's."""
    sizes = Counter(entry.component.category for entry in entries)
    by_name = {entry.component.name: entry for entry in entries}

    def category(entry: Entry) -> str:
        if sizes[entry.component.category] * 2 <= len(entries):
            return entry.component.category
        whole = by_name.get(entry.component.parent or "", entry)
        return next((patterns()[name].group for name, weight in whole.patterns.items() if weight >= _LIKELY), "other")

    return [replace(entry, component=replace(entry.component, category=category(entry))) for entry in entries]


def _entry(component: Component, name: tuple[str, ...], aliases: tuple[str, ...], account: Account | None) -> Entry:
    docs = [account.purpose if account else "", component.doc, component.page_intro]
    doc = next((text for text in (opening(text, _DOC_LENGTH) for text in docs) if says_more(text, component)), "")
    assigned = assign(component, name, doc)
    purpose = ""
    if component.parent:
        purpose = f"Part of {component.parent}."
    elif sure := next((pattern for pattern, weight in assigned.items() if weight >= SURE), None):
        purpose = patterns()[sure].purposes[0]
    plain_name = " ".join(name)
    sentences = [f"{', '.join((plain_name, *aliases))}.", doc, *(account.use_cases if account else [purpose])]
    summary = opening(doc or purpose, _SUMMARY_LENGTH, sentences=1) or _takes(component)
    description = for_model(" ".join(sentences))
    axis = _AXES.get(name[0], "") if len(name) > 1 else ""
    keywords = _keywords(component, " ".join((plain_name, axis, *aliases)), account)
    return Entry(component, plain_name, summary, description, keywords, assigned, aliases, account)


def _keywords(component: Component, names: str, account: Account | None) -> str:
    texts = [names] * _NAME_REPEATS + [opening(component.doc, _KEYWORD_DOC_LENGTH), component.page_intro]
    texts += dict.fromkeys(
        f"{p.name} {p.doc[:_SUMMARY_LENGTH]} {' '.join(p.values[:8])}" for p in own_params(component)
    )
    texts += [account.purpose, *account.use_cases] if account else []
    return " ".join(term for text in texts for term in terms(text))


def says_more(doc: str, component: Component) -> bool:
    """Whether a doc is more than "The Button component"."""
    return len(set(terms(doc)) - set(terms(component.name))) >= 2


def _takes(component: Component) -> str:
    names = [param.name for param in sorted(own_params(component), key=lambda param: not param.required)[:5]]
    return f"Takes {', '.join(names)}." if names else ""
