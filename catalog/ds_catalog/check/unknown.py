"""The findings for names that the design system does not have, each as sure as its list of names is complete."""

from rapidfuzz.distance import OSA

from ds_catalog.check import advice
from ds_catalog.check.api import Api, listed
from ds_catalog.check.findings import Finding, Rule
from ds_indexer.errors import nearest
from ds_parsers.model import Namespace
from ds_parsers.names import words
from ds_parsers.usage import Reference, Usage

_MAX_SLIPPED_LETTERS = 2
_SIMILAR_PATH = 70
_SEARCHES: dict[Rule, str] = {
    "unknown-component": advice.SEARCH,
    "unknown-icon": advice.SEARCH_ICONS,
    "unknown-token": "find one with getTheme",
    "unknown-name": "",
}
_APP_WORDS = frozenset(
    "colors configuration content controller data defaults demo example examples model page preview sample screen "
    "state style view".split()
)
_FAMILY = 3
"""As `AlertInfo`, `AlertSuccess` and `AlertWarning` are."""


def export(api: Api, module: Namespace, reference: Reference) -> Finding:
    name, line = reference.path[0], reference.line
    if name == "default":
        fix = "import the name itself, in braces"
        return Finding("error", "wrong-import", line, f"{module.key} has no default export", fix)
    if name in api.homes:
        return Finding("error", "wrong-import", line, f"{name} is not in {module.key}", _right_import(api, name))
    close = "".join(nearest(name, listed(module), cutoff=advice.MISSPELT))
    rule = _rule(api, [close]) if close else _rule(api, listed(module))
    if api.icons and {"icon", "icons"} & {*words(name)[:1], *words(name)[-1:]} and close not in api.project.by_name:
        rule = "unknown-icon"
    elif rule == "unknown-name" and name[:1].isupper() and (not close or close in api.project.by_name):
        rule = "unknown-component"
    if rule == "unknown-component":
        fix = advice.component_instead(api, name)
    else:
        fix = advice.instead(name, [*api.icons] if rule == "unknown-icon" else listed(module), _SEARCHES[rule])
    finding = Finding("error", rule, line, f"{module.key} does not export {name}", fix, name)
    return finding if module.extent == "closed" else finding.doubted("it is generated, or comes from another module")


def path(api: Api, paths: Namespace, reference: Reference) -> Finding | None:
    """An import from below the library's name, where there is nothing."""
    name = "".join(reference.path[:1])
    if name == "default":
        name = (reference.module or "").rpartition(paths.key[-1])[2]
    is_ours = name in api.homes
    if paths.extent != "closed" and not is_ours and not api.has_house_prefix(name):
        return None
    if is_ours:
        fix = _right_import(api, name)
    elif paths.extent == "closed":
        endings = {each.removeprefix(paths.key): each for each in (*api.modules, *listed(paths))}
        close = nearest((reference.module or "").removeprefix(paths.key), endings, limit=3, cutoff=_SIMILAR_PATH)
        fix = f"import from {advice.quoted([endings[each] for each in close] or api.modules, ' or ')}"
    else:
        fix = advice.component_instead(api, name)
    is_icons = not is_ours and _rule(api, [each.removeprefix(paths.key) for each in paths.members]) == "unknown-icon"
    rule: Rule = "unknown-icon" if is_icons else "wrong-import"
    invented = name if is_icons or (name[:1].isupper() and not is_ours) else ""
    finding = Finding("error", rule, reference.line, f"{api.title} has no {reference.module}", fix, invented)
    is_sure = paths.extent == "closed" or (paths.extent == "extensible" and is_ours)
    return finding if is_sure else finding.doubted("it comes from a part that is not indexed")


def package(api: Api, specifier: str, reference: Reference, usage: Usage) -> Finding | None:
    """An import from a package whose name is nearly the library's."""
    name = "".join(reference.path[:1])
    close = "".join(nearest(specifier, api.homes.get(name, []) if name else api.modules, cutoff=advice.SURE_SLIP))
    letters = OSA.distance(specifier.lower(), close.lower())
    if not close or letters > _MAX_SLIPPED_LETTERS or specifier.startswith("."):
        return None
    fix = _right_import(api, name) if name else f"import {close}"
    finding = Finding("error", "wrong-import", reference.line, f"{specifier} is not a module of {api.title}", fix)
    # One letter apart, it is no sibling; a digit may mark another version.
    is_slip = letters <= 1 and not specifier[-1].isdigit()
    is_meant = bool(name) or all(each.module != close for each in usage.imports)
    return finding if is_slip and is_meant else finding.doubted("it is another package")


def member(api: Api, namespace: Namespace, reference: Reference, position: int) -> Finding | None:
    name, choices = reference.path[position], listed(namespace)
    if namespace.extent == "open" and not (
        api.has_house_prefix(name) or nearest(name, choices, cutoff=advice.SURE_SLIP)
    ):
        return None
    rule = _rule(api, choices)
    if rule == "unknown-name" and reference.call and api.holds_components(namespace):
        rule = "unknown-component"
    owner = (
        namespace.key.rpartition("#")[2].rstrip(".{}") if reference.inferred else ".".join(reference.path[:position])
    )
    fix = advice.instead(name, [each for each in choices if each.isidentifier()], _SEARCHES[rule])
    if flat := api.project.by_name.get(owner + name):
        fix = advice.use(flat[0].component)
    finding = Finding("error", rule, reference.line, f"{owner} has no `{name}`", fix, name, owner)
    return finding if namespace.extent == "closed" else finding.doubted("the app or the platform adds it")


def invention(api: Api, reference: Reference, sees_library: bool, self_contained: bool) -> Finding | None:
    """A call of something that is neither declared, nor imported by name, nor the library's."""
    name = reference.path[0]
    is_branded = api.has_house_prefix(name) and "app" not in words(name)
    if not (self_contained or is_branded or sees_library) or (len(reference.path) > 1 and not self_contained):
        return None
    kinds = ("modifier",) if reference.on else ("component", "style")
    names = [each for each, entries in api.project.by_name.items() if entries[0].component.kind in kinds]
    is_slip = bool(nearest(name, names, cutoff=advice.SURE_SLIP))
    if not (self_contained or is_branded or is_slip or _sounds_ours(name, names)):
        return None
    is_icon = bool(api.icons) and "icon" in words(name)[-1:] and not is_slip
    rule: Rule = "unknown-icon" if is_icon else "unknown-component"
    fix = advice.instead(name, [*api.icons], _SEARCHES[rule]) if is_icon else advice.component_instead(api, name, kinds)
    finding = Finding("error", rule, reference.line, f"{api.title} has no {name}", fix, name)
    # The library's prefix before nothing but the name of a control is no name that an app would choose.
    is_sure = is_branded and (is_slip or advice.is_pattern_name(words(name)[1:]))
    return finding if is_sure else finding.doubted("it is the app's own")


def _sounds_ours(name: str, names: list[str]) -> bool:
    """One word more than a component's name, or a new one of a family. Not so `UIButton` or `ButtonScreen`."""
    parts, known = words(name), set(map(words, names))
    is_extended = parts[:-1] in known or (parts[1:] in known and not name[:2].isupper())
    has_family = len(parts) > 1 and sum(each[:-1] == parts[:-1] for each in known) >= _FAMILY
    return (is_extended or has_family) and parts[-1] not in _APP_WORDS


def _right_import(api: Api, name: str) -> str:
    home = api.homes[name][0]
    line = api.import_line(home, name)
    return f"use `{line}`" if line else f"import it from {home}"


def _rule(api: Api, names: list[str]) -> Rule:
    """What a name among these would be."""
    if 2 * sum(name in api.icons or name in api.icon_files for name in names) > len(names):
        return "unknown-icon"
    return "unknown-token" if 3 * sum(name in api.tokens for name in names) > len(names) else "unknown-name"
