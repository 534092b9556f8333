"""Pairs a call's arguments with one signature's parameters, by each calling convention."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from ds_parsers.model import Param
from ds_parsers.platforms import Convention
from ds_parsers.usage import Argument

_NEVER_A_FUNCTION = re.compile(
    r"(?:String|Bool(?:ean)?|Int|Long|Float|Double|CGFloat|Dp|Color|Modifier|Image|Text|LocalizedStringKey"
    r"|Binding<.*>|(?:List|Set)<.*>|\[.*\])[?!]?"
)


@dataclass(frozen=True, slots=True)
class Binding:
    pairs: list[tuple[Argument, Param]] = field(default_factory=list)
    unknown: list[Argument] = field(default_factory=list)
    """With a label that no parameter has."""
    misplaced: list[Argument] = field(default_factory=list)
    """One too many, or out of order."""

    def left(self, params: Sequence[Param]) -> list[Param]:
        taken = {id(param) for _, param in self.pairs}
        return [param for param in params if id(param) not in taken]


def _props(arguments: Sequence[Argument], params: Sequence[Param]) -> Binding:
    binding, by_name = Binding(), {param.name: param for param in params}
    for argument in arguments:
        if param := by_name.get(argument.label or ""):
            binding.pairs.append((argument, param))
        elif not argument.free:
            binding.unknown.append(argument)
    return binding


def _named(arguments: Sequence[Argument], params: Sequence[Param]) -> Binding:
    """An unnamed argument takes its place in the list, and a trailing lambda the last parameter."""
    binding = _props([each for each in arguments if each.label], params)
    vararg = next((at for at, param in enumerate(params) if param.type.startswith("vararg ")), len(arguments))
    named = {each.label for each in arguments}
    for position, argument in enumerate(arguments):
        if argument.label:
            continue
        at = len(params) - 1 if argument.trailing else min(position, vararg)
        param = params[at] if 0 <= at < len(params) else None
        is_taken = param is None or param.name in named
        if param is None or is_taken or (argument.trailing and not _may_take_function(param)):
            binding.misplaced.append(argument)
        else:
            binding.pairs.append((argument, param))
            named |= set() if at == vararg else {param.name}
    return binding


def _labelled(arguments: Sequence[Argument], params: Sequence[Param]) -> Binding:
    """Each argument takes the next parameter with its label."""
    binding, start = Binding(), 0
    labels = {each.label for each in arguments}
    for argument in arguments:
        ahead = range(start, len(params))
        if argument.trailing and argument.label is None:
            able = [at for at in ahead if _may_take_function(params[at]) and params[at].name not in labels]
            # It passes over parameters with defaults for one that needs it, but not over a later closure's.
            stop = next((at for at in ahead if params[at].name in labels), len(params))
            fitting = sorted((at for at in able if at < stop), key=lambda at: _unlikelihood(params[at]))
        elif argument.label is None and start and params[start - 1].type.endswith("..."):
            fitting = [start - 1]
        else:
            fitting = [at for at in ahead if _label(params[at]) == argument.label]
        if fitting:
            binding.pairs.append((argument, params[fitting[0]]))
            start = fitting[0] + 1
        elif argument.label and argument.label not in map(_label, params):
            binding.unknown.append(argument)
        else:
            binding.misplaced.append(argument)
    return binding


def _unlikelihood(param: Param) -> tuple[bool, ...]:
    """Of being a trailing closure's parameter. A type without an arrow may be an alias of one that has it."""
    is_function = "->" in param.type
    return bool(param.fields) and not is_function, not param.required, not is_function


def _label(param: Param) -> str | None:
    return None if param.unlabeled else param.name


def _may_take_function(param: Param) -> bool:
    return "->" in param.type or not (param.closed or _NEVER_A_FUNCTION.fullmatch(param.type))


BINDERS: dict[Convention, Callable[[Sequence[Argument], Sequence[Param]], Binding]] = {
    "props": _props,
    "named": _named,
    "labelled": _labelled,
}
