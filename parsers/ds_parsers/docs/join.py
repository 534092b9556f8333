"""Joins each component to the page that documents it."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from enum import IntEnum

from ds_parsers.docs.intro import intro_of
from ds_parsers.docs.markdown import Page, is_history, subject_of
from ds_parsers.model import Component
from ds_parsers.names import words

_MAX_TITLE_WORDS = 12
_NAME_FIELDS = ("id", "name", "component", "componentName", "slug")
_LIST_FIELDS = ("components", "propComponents", "props")


class _Claim(IntEnum):
    """How a page comes to be a component's, strongest first."""

    NAMED = 0
    LISTED = 1
    FAMILY = 2
    HEADING = 3


def join_pages(components: Sequence[Component], pages: Sequence[Page]) -> list[Component]:
    claims: dict[str, list[tuple[_Claim, Page]]] = {}
    names = {_key(words(component.name)) for component in components}
    for page in pages:
        for key, claim in () if is_history(page.title) else dict.fromkeys(_claims_of(page, names)):
            claims.setdefault(key, []).append((claim, page))
    prefix = _house_prefix(components)
    joined = []
    for component in components:
        parts = words(component.name)
        bare = parts[1:] if len(parts) > 1 and parts[0] == prefix else parts
        found = [claim for key in dict.fromkeys((_key(parts), _key(bare))) for claim in claims.get(key, ())]
        found += [pair for name in dict.fromkeys((parts, bare)) for pair in _family_pages(component, name, claims)]
        if component.kind == "modifier":
            # A modifier is often named as a view is: `label` and `Label`.
            found = [pair for pair in found if any(f".{component.name}(" in each.text for each in pair[1].sections)]
        if found and not component.page:
            claim, page = min(found, key=lambda pair: (pair[0], *_distance(component, pair[1])))
            intro = intro_of(page, {_key(parts), _key(bare)}, is_subject=claim is _Claim.NAMED)
            component = replace(component, page=page.file, page_intro=component.page_intro or intro)
        joined.append(component)
    return joined


def _key(parts: Sequence[str]) -> str:
    return "".join(parts)


def _claims_of(page: Page, names: set[str]) -> Iterator[tuple[str, _Claim]]:
    for name in (page.title, subject_of(page.file), *(page.front_matter.get(field, "") for field in _NAME_FIELDS)):
        parts = words(name.rpartition("/")[2])
        key = _key(parts[:-1] if len(parts) > 1 and parts[-1] == "component" else parts)
        yield key, _Claim.NAMED
        for singular in (key.removesuffix("s"), key.removesuffix("es")):
            if singular != key:
                # "Buttons" is about `Button`, but "Tabs" is about `Tabs`, of which `Tab` is a part.
                yield singular, _Claim.FAMILY if key in names else _Claim.NAMED
    for field in _LIST_FIELDS:
        for name in re.findall(r"[A-Z][\w.]*", page.front_matter.get(field, "")):
            yield _key(words(name)), _Claim.LISTED
    for section in page.sections:
        # Any page has headings such as "Text" or "Layout"; one that is about a component also shows it.
        heading = section.headings[-1].strip("</> ").replace(" ", "")
        shown = (f"<{heading} ", f"<{heading}>", f"`{heading}`", f"{heading}(")
        if len(section.headings) > 1 and any(mark in section.text for mark in shown):
            yield _key(words(heading)), _Claim.HEADING


def _family_pages(
    component: Component, parts: tuple[str, ...], claims: dict[str, list[tuple[_Claim, Page]]]
) -> list[tuple[_Claim, Page]]:
    """The pages of a shorter name that mention this one, as the page "Button" does `ButtonPrimary`."""
    shorter = [*(parts[:length] for length in range(min(len(parts) - 1, _MAX_TITLE_WORDS), 0, -1)), parts[1:]]
    return [
        (_Claim.FAMILY, page)
        for name in filter(None, shorter)
        for claim, page in claims.get(_key(name), ())
        if claim is _Claim.NAMED and any(component.name in section.text for section in page.sections)
    ]


def _house_prefix(components: Sequence[Component]) -> str | None:
    """The word that most names begin with, and that page titles leave out: the `Ds` of `DsButton`."""
    firsts = Counter(
        word for component in components if component.kind == "component" for word in words(component.name)[:1]
    )
    return next((word for word, count in firsts.most_common(1) if count * 2 > firsts.total()), None)


def _distance(component: Component, page: Page) -> tuple[int, bool, int]:
    """Among equal claims the page in the nearest folder wins, which keeps `deprecated/` and `macOS/` apart."""
    ours, theirs = (set(words(file.rpartition("/")[0])) for file in (component.file, page.file))
    return -len(ours & theirs), _key(words(subject_of(page.file))) != _key(words(component.name)), len(theirs - ours)
