"""Checks a call against a component's signatures."""

from collections.abc import Iterator
from dataclasses import replace

from ds_catalog.check import advice
from ds_catalog.check.api import Api
from ds_catalog.check.binding import BINDERS, Binding
from ds_catalog.check.findings import Finding
from ds_catalog.check.literals import check_literals
from ds_parsers.model import Component, Signature
from ds_parsers.usage import ANY_ELEMENT, SOME_HTML, Argument, Call

_SHOWN_OVERLOADS = 4


def check_call(api: Api, component: Component, call: Call, line: int) -> list[Finding]:
    """The findings of the overload that fits best."""
    name = component.name
    if not component.signatures:
        fix = component.doc.rpartition("\n")[2] if component.kind == "component" else "use one of its presets"
        return [Finding("error", "no-overload", line, f"{name} has no public initialiser", fix)]
    attempts = []
    for signature in component.signatures:
        binding = BINDERS[api.project.platform.convention](call.arguments, signature.params)
        findings = list(_faults(api, name, signature, binding, call, line))
        errors = sum(finding.severity == "error" for finding in findings)
        attempts.append(((errors > 0, len(binding.unknown), errors, len(findings)), signature, findings))
    attempts.sort(key=lambda attempt: attempt[0])
    rank, _, findings = attempts[0]
    if component.deprecated is not None:
        findings = [finding for finding in findings if finding.rule != "deprecated"]
    rivals = [each for each in attempts if each[0] == rank]
    if rank[0] and len({tuple(finding.message for finding in each[2]) for each in rivals}) > 1:
        shapes = dict.fromkeys(advice.shape(name, signature) for _, signature, _ in attempts[:_SHOWN_OVERLOADS])
        first = next(finding for finding in findings if finding.severity == "error")
        message = f"No overload of {name} fits; in the nearest, {first.message}"
        return [replace(first, rule="no-overload", message=message, fix=f"{first.fix}; overloads: {', '.join(shapes)}")]
    return findings


def unverifiable(component: Component, call: Call) -> list[str]:
    """The labels that no signature lists, where that proves nothing."""
    if not (call.retargeted or any(signature.also_takes for signature in component.signatures)):
        return []
    known = {param.name for signature in component.signatures for param in signature.params}
    foreign = (each for each in call.arguments if not (each.free or each.native_to))
    return [each.label for each in foreign if each.label and each.label not in known]


def _faults(api: Api, name: str, signature: Signature, binding: Binding, call: Call, line: int) -> Iterator[Finding]:
    given = [param.name for _, param in binding.pairs]
    unknown = [] if signature.also_takes or call.retargeted else binding.unknown
    faults = [fault for argument in unknown if (fault := _unknown(name, signature, argument, given))]
    yield from faults
    fixes = [fault.fix for fault in faults if not fault.fix.startswith("remove")]
    for argument in binding.misplaced:
        message = f"{name} has no place for {_spoken(argument)} here"
        yield Finding("error", "no-overload", argument.line, message, f"call it as {advice.shape(name, signature)}")
    for param in () if call.spreads or binding.misplaced else binding.left(signature.params):
        # A misspelt label is one mistake, not two.
        if param.required and not any(f"`{param.name}`" in fix for fix in fixes):
            yield Finding(
                "error", "missing-prop", line, f"{name} needs `{param.name}`", f"add {advice.described(param)}"
            )
    for argument, param in binding.pairs:
        yield from check_literals(api, name, argument, param)
        if param.deprecated is not None:
            fix = advice.replacement(param.deprecated, "remove it")
            yield Finding("warning", "deprecated", argument.line, f"`{param.name}` of {name} is deprecated", fix)
    if signature.deprecated is not None:
        fix = advice.replacement(signature.deprecated, "use another overload")
        yield Finding("warning", "deprecated", line, f"This overload of {name} is deprecated", fix)


def _unknown(name: str, signature: Signature, argument: Argument, given: list[str]) -> Finding | None:
    element, label = signature.element, argument.label or ""
    if label in signature.omitted:
        message = f"{name} does not take the `{label}` of <{element}>"
        fix = advice.param_instead(argument, signature, [*given, *signature.omitted])
        return Finding("error", "unknown-prop", argument.line, message, fix, label, name)
    if element and (ANY_ELEMENT in argument.native_to or element in argument.native_to):
        return None
    fix = advice.param_instead(argument, signature, given)
    if element and SOME_HTML in argument.native_to:
        message = f"`{label}` is neither a prop of {name} nor an attribute of <{element}>"
        return Finding("warning", "unknown-prop", argument.line, message, fix, label, name)
    return Finding("error", "unknown-prop", argument.line, f"{name} has no `{label}`", fix, label, name)


def _spoken(argument: Argument) -> str:
    if argument.label:
        return f"`{argument.label}`"
    return "a trailing block" if argument.trailing else "an argument without a name"
