"""Follows each name that code uses into the design system, and checks what it arrives at."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field, replace

from ds_catalog.check import advice, unknown
from ds_catalog.check.api import Api, has
from ds_catalog.check.calls import check_call, unverifiable
from ds_catalog.check.findings import Finding, Unchecked
from ds_parsers.model import Component, Namespace, key_of
from ds_parsers.usage import Call, Reference, Usage, overload_of


@dataclass(slots=True)
class References:
    api: Api
    usage: Usage
    filename: str
    elsewhere: Collection[str]
    """What the app's other files declare, as far as they are known."""
    findings: list[Finding] = field(default_factory=list)
    unchecked: list[Unchecked] = field(default_factory=list)
    checked: int = 0
    used: list[Component] = field(default_factory=list)
    _mended: dict[tuple[str, str], str | None] = field(default_factory=dict)
    """Each faulty import, with the module that does have the name."""
    _missing: set[str] = field(default_factory=set)

    def check(self) -> None:
        for reference in self.usage.imports:
            self._imported(reference, is_import=True)
        for reference in self.usage.references:
            if reference.module is None:
                self._unqualified(reference)
            else:
                self._imported(reference, is_import=False)

    def _imported(self, reference: Reference, is_import: bool) -> None:
        specifier = self.api.module_meant(reference.module or "", self.filename)
        module = self.api.modules.get(specifier)
        if module and not is_import and has(module, specifier) and specifier in self.usage.wildcards:
            # A type hides the module of the same name, so `Acme.Button` is a member of the type.
            reference = replace(reference, path=(specifier, *reference.path))
        name = "".join(reference.path[:1])
        if (specifier, name) in self._mended:
            if home := self._mended[specifier, name]:
                self._add(self._follow(reference, home))
        elif module and (not name or has(module, name)):
            self._add(self._follow(reference, specifier, is_import), self._doubt(reference))
        elif finding := self._misimported(reference, specifier, module):
            self.checked += 1
            self._add([finding], self._doubt(reference))
            if is_import and name:
                self._mended[specifier, name] = next(iter(self.api.homes.get(name, ())), None)

    def _misimported(self, reference: Reference, specifier: str, module: Namespace | None) -> Finding | None:
        if module and module.extent != "open":
            return unknown.export(self.api, module, reference)
        below = (each for each in self.api.paths if specifier.startswith(each.key))
        paths = max(below, key=lambda each: len(each.key), default=None)
        if module is None and paths is None:
            finding = unknown.package(self.api, specifier, reference, self.usage)
            if not finding and self.api.is_sibling(specifier):
                self._skip_import(reference, "/".join(specifier.split("/")[:2]))
            return finding
        if module is None and paths:
            # An app's packages may lie below the library's.
            branch = paths.key + specifier.removeprefix(paths.key).partition(paths.key[-1])[0]
            if self.usage.package.startswith(branch) or "".join(reference.path[:1]) in self.elsewhere:
                return None
            if not has(paths, specifier):
                return unknown.path(self.api, paths, reference)
        self._skip_import(reference, specifier)
        return None

    def _unqualified(self, reference: Reference) -> None:
        name, usage = reference.path[0], self.usage
        if name in self.elsewhere:
            return
        homes = self.api.homes.get(name, [])
        is_fragment = not usage.imports and not usage.package
        in_scope = {*usage.wildcards, *self.api.ambient}
        # Swift shows what a module adds to a type such as `Color` to the files that do not import it too.
        in_scope |= {home for home in homes if self.api.modules[home].members.get(name) == key_of("", name)}
        if visible := homes if is_fragment else [home for home in homes if home in in_scope]:
            # Of namesakes, the one that is meant is the one that fits.
            self._add(min((self._follow(reference, home) for home in visible), key=_faults), self._doubt(reference))
        elif homes and not reference.ambiguous:
            self._unimported(reference, homes)
        elif not homes and reference.call and (reference.on or not reference.ambiguous):
            sees_library = is_fragment or not in_scope.isdisjoint(self.api.modules)
            self._add(filter(None, [unknown.invention(self.api, reference, sees_library, usage.self_contained)]))

    def _unimported(self, reference: Reference, homes: list[str]) -> None:
        """It may be the app's own, from another file, unless its name, members or arguments say otherwise."""
        name, call = reference.path[0], reference.call
        home = max(homes, key=lambda each: self._known_members(reference, each))
        component = self.api.components.get(key_of(home, ".".join(reference.path)))
        if component and (call is None or any(signature.receiver for signature in component.signatures)):
            return
        if not component and (len(reference.path) == 1 or reference.inferred):
            return
        checked_before, used_before = self.checked, len(self.used)
        findings = self._follow(reference, home)
        if component and call:
            fits = not findings and any(argument.label for argument in call.arguments)
        else:
            fits = self._known_members(reference, home) > 0
        if fits or self.usage.self_contained or self.api.has_house_prefix(name):
            if name not in self._missing:
                self._missing.add(name)
                line = component.import_line if component else self.api.import_line(home, name)
                fix = f"add `{line}`" if line else f"import it from {home}"
                self._add([Finding("warning", "missing-import", reference.line, f"{name} is not imported", fix)])
            self._add(findings, f"this is another {name}")
        else:
            self.checked = checked_before
            del self.used[used_before:]

    def _known_members(self, reference: Reference, module: str) -> int:
        """How many names after the first the library declares."""
        namespace: Namespace | None = self.api.modules[module]
        for position, name in enumerate(reference.path):
            if namespace is None or name not in namespace.members:
                return position - 1
            namespace = self.api.namespaces.get(namespace.members[name])
        return len(reference.path) - 1

    def _doubt(self, reference: Reference) -> str:
        if reference.ambiguous:
            return f"this is not {self.api.title}'s"
        is_inside = self.usage.package and self.usage.package in self.api.modules
        return "it is internal to the library" if is_inside else ""

    def _is_own(self, name: str) -> bool:
        return name in self.usage.declared or name in self.elsewhere

    def _has_own_overload(self, name: str) -> bool:
        spellings = (name, *(f"{package}.{name}" for package in self.usage.wildcards))
        return any(self._is_own(overload_of(each)) for each in spellings)

    def _follow(self, reference: Reference, module: str, is_import: bool = False) -> list[Finding]:
        self.checked += 1
        key, component, findings = module, None, []
        for position, name in enumerate(reference.path):
            namespace = self.api.namespaces.get(key)
            if namespace and not has(namespace, name):
                is_fine = self._is_own(name) or not name.isidentifier()
                finding = None if is_fine else unknown.member(self.api, namespace, reference, position)
                self.checked -= finding is None
                return [finding] if finding else []
            own_key = f"{key}.{name}" if position else key_of(key, name)
            key = (namespace and namespace.members.get(name)) or own_key
            component = self.api.components.get(own_key) or (None if position else self.api.components.get(key))
            if namespace and name in namespace.deprecated and not component and not is_import:
                findings.append(_deprecated(name, namespace.deprecated[name], reference.line))
        if component and reference.call:
            return findings + self._called(self.api.complete(component), reference, module)
        if component and not is_import:
            self.used.append(component)
        if self.usage.imports and not is_import:
            findings += self._unimported_extensions(reference)
        message = None if findings or is_import else self.api.deprecations.get(".".join(reference.path))
        return findings if message is None else [_deprecated(".".join(reference.path), message, reference.line)]

    def _unimported_extensions(self, reference: Reference) -> Iterator[Finding]:
        """Kotlin's `Icons.Line.Eye` may be two extension properties, which each need an import."""
        for package, name in self.api.extensions.get(".".join(reference.path), ()):
            is_imported = any(each.module == package and each.path == (name,) for each in self.usage.imports)
            if not (is_imported or package in self.usage.wildcards or f"{package}.{name}" in self._missing):
                self._missing.add(f"{package}.{name}")
                fix = f"add `import {package}.{name}`"
                yield Finding("warning", "missing-import", reference.line, f"{name} is not imported", fix)

    def _called(self, component: Component, reference: Reference, module: str) -> list[Finding]:
        assert reference.call
        name, line = component.name, reference.line
        receivers = {signature.receiver for signature in component.signatures}
        other_views = {each for each in receivers if each != reference.on and each in self.api.project.by_name}
        if reference.on and receivers == other_views:
            return []  # a method of some other view
        if bool(reference.on) != (component.kind == "modifier" and None not in receivers):
            return []
        self.used.append(component)
        if reference.on and reference.on in receivers and reference.on in self.api.project.by_name:
            own = (signature for signature in component.signatures if signature.receiver not in other_views)
            component = replace(component, signatures=tuple(own))
        if unseen := unverifiable(component, reference.call):
            self._skip(f"{advice.quoted(unseen)} of {name}, which takes more than its own props here", line)
        findings = check_call(self.api, component, self._without_own_values(reference.call), line)
        if _faults(findings) and (name in self.api.modules[module].overloaded or self._has_own_overload(name)):
            self._skip(f"the arguments of {name}, which has overloads that are not indexed", line)
            return []
        if component.deprecated is not None:
            current = self.api.project.by_name[name][0].component
            message = component.deprecated or (advice.use(current) if current.deprecated is None else "")
            findings.append(_deprecated(name, message, line))
        return findings

    def _without_own_values(self, call: Call) -> Call:
        """An app's extension may add a `.value` to a type."""
        arguments = (
            replace(each, literals=tuple(text for text in each.literals if not self._is_own(text.strip(".()"))))
            for each in call.arguments
        )
        return replace(call, arguments=tuple(arguments))

    def _add(self, findings: Iterable[Finding], unless: str = "") -> None:
        self.findings += [finding.doubted(unless) if unless else finding for finding in findings]

    def _skip_import(self, reference: Reference, source: str) -> None:
        """A whole file that is imported as an icon or an asset leaves nothing to check."""
        name, file = "".join(reference.path[:1]), source.rpartition("/")[2]
        if name[:1].isupper() or (name == "default" and "." not in file and file not in self.api.icon_files):
            self._skip(f"names from {source}, whose exports are not all indexed", reference.line)

    def _skip(self, reason: str, line: int) -> None:
        if all(each.reason != reason for each in self.unchecked):
            self.unchecked.append(Unchecked(reason, line))


def _faults(findings: list[Finding]) -> int:
    return sum(finding.rule not in ("deprecated", "missing-import") for finding in findings)


def _deprecated(name: str, message: str, line: int) -> Finding:
    fix = advice.replacement(message, "search for a replacement")
    return Finding("warning", "deprecated", line, f"{name} is deprecated", fix)
