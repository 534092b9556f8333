"""Describes components from their names, docs and UI patterns, and from an LLM's account where there is one."""

from collections.abc import Callable, Mapping

from ds_indexer.describe.naming import plain_namer
from ds_indexer.entry import Account, Entry
from ds_indexer.lexicon import patterns
from ds_indexer.lexicon.assign import assign
from ds_indexer.prose import opening
from ds_indexer.terms import terms
from ds_parsers.model import Component, Library

_SURE = 0.7
"""From here on a pattern's purpose is stated as the component's own."""
_SUMMARY_LENGTH = 110
_DOC_LENGTH = 260


def describe(
    library: Library, aliases: Mapping[str, tuple[str, ...]], account_of: Callable[[Component], Account | None]
) -> list[Entry]:
    plain_name = plain_namer(library)
    return [
        _entry(component, plain_name(component), aliases.get(component.name, ()), account_of(component))
        for component in library.components
    ]


def _entry(component: Component, name: tuple[str, ...], aliases: tuple[str, ...], account: Account | None) -> Entry:
    docs = [account.purpose if account else "", component.doc, component.page_intro]
    doc = next((text for text in (opening(text, _DOC_LENGTH) for text in docs) if _says_more(text, component)), "")
    assigned = assign(component, name, doc)
    purpose = ""
    if component.parent:
        purpose = f"Part of {component.parent}."
    elif sure := next((pattern for pattern, weight in assigned.items() if weight >= _SURE), None):
        purpose = patterns()[sure].purposes[0]
    plain_name = " ".join(name)
    sentences = [f"{', '.join((plain_name, *aliases))}.", doc, *(account.use_cases if account else [purpose])]
    summary = opening(doc or purpose, _SUMMARY_LENGTH, sentences=1) or _takes(component)
    return Entry(component, plain_name, summary, " ".join(filter(None, sentences)), assigned, aliases, account)


def _says_more(doc: str, component: Component) -> bool:
    """Whether a doc is more than "The Button component"."""
    return len(set(terms(doc)) - set(terms(component.name))) >= 2


def _takes(component: Component) -> str:
    params = [p for signature in component.signatures[:1] for p in signature.params if not p.inherited_from]
    names = [param.name for param in sorted(params, key=lambda param: not param.required)[:5]]
    return f"Takes {', '.join(names)}." if names else ""
