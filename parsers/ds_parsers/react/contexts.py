"""The contexts that a component cannot render without."""

import re
from collections.abc import Iterator

from tree_sitter import Node

from ds_parsers.react.checker import Checker
from ds_parsers.react.implementation import Implementation, own_symbol
from ds_parsers.react.nodes import field_parts
from ds_parsers.react.scopes import Symbol
from ds_parsers.react.types import Env

MAX_HOOK_DEPTH = 3
"""Hooks followed through other hooks."""

_HOOK_CALL = re.compile(r"\b(use[A-Z]\w*)\((?!\s*(?:true|false|\{\s*(?:optional|required|strict))\b)")
"""A flag, as in `useMenu(false)`, is how a caller says that it can do without."""
_CONTEXT_READ = re.compile(r"(?:([\w$]+)\s*=\s*)?(?:\w+\.)?\buse(?:Context)?(?:<[^>(]*>)?\(\s*([\w$]+)\s*\)")
_MESSAGE = re.compile(r"(?:Error|invariant)\(([^)]{0,300})")
_NAME = re.compile(r"\b[A-Z][\w.]*\w")
_STRICT_FACTORY = re.compile(r"create\w*(?:Safe|Strict|Required)\w*Context")
_LENIENT_OPTION = re.compile(r"strict:\s*false|\b(?:default|fallback)(?:Value|Context)?\s*:(?!\s*(?:undefined|null)\b)")


class Contexts:
    def __init__(self, checker: Checker) -> None:
        self._checker = checker
        self._needed: dict[Symbol, list[Symbol]] = {}
        self.blamed: dict[Symbol, set[str]] = {}
        """The names in the errors that a context's absence gives."""

    def needed_by(self, implementation: Implementation) -> list[Symbol]:
        """Each context, or provider made with it, whose absence makes the component throw."""
        return [need for body in implementation.bodies for need in self._needs(body.env.text(body.node), body.env, 0)]

    def _needs(self, code: str, env: Env, depth: int) -> Iterator[Symbol]:
        for variable, name in _CONTEXT_READ.findall(code) if "throw" in code or "invariant" in code else ():
            if _is_demanded(variable, code) and (context := own_symbol(self._checker, env, name)):
                self.blamed.setdefault(context, set()).update(*map(_NAME.findall, _MESSAGE.findall(code)))
                yield context
        for name in _HOOK_CALL.findall(code) if depth < MAX_HOOK_DEPTH else ():
            if hook := own_symbol(self._checker, env, name):
                yield from self._of_hook(hook, depth + 1)

    def _of_hook(self, hook: Symbol, depth: int) -> list[Symbol]:
        if hook not in self._needed:
            self._needed[hook] = []
            definition, env = hook.definition, self._checker.env_of(hook)
            if definition and definition.key is None:
                self._needed[hook] = list(self._needs(env.text(definition.node), env, depth))
            elif definition and definition.value and self._makes_strict_hook(definition.value, env):
                siblings = hook.scope.symbols.values()
                self._needed[hook] = [s for s in siblings if s.definition and s.definition.node == definition.node]
        return self._needed[hook]

    def _makes_strict_hook(self, call: Node, env: Env) -> bool:
        """Whether a call such as `const [Provider, useIt] = createIt()` makes a hook that throws.

        A second argument is taken for the value that stands in for a missing provider.
        """
        if len(field_parts(call, "arguments")) > 1 or _LENIENT_OPTION.search(env.text(call)):
            return False
        for _ in range(MAX_HOOK_DEPTH):
            name = env.text(call.child_by_field_name("function"))
            factory = own_symbol(self._checker, env, name)
            if not (factory and factory.definition and factory.definition.value):
                return _STRICT_FACTORY.match(name) is not None
            call, env = factory.definition.value, self._checker.env_of(factory)
            if factory.definition.key is None:
                break
        return "throw" in env.text(call)


def _is_demanded(variable: str, code: str) -> bool:
    """Whether the code throws when this variable is empty, and on no further condition."""
    name = re.escape(variable)
    missing = rf"(?:!{name}|{name}\s*===?\s*(?:null|undefined|void 0))"
    pattern = (
        rf"if\s*\({missing}(?:\s*\|\|[^)]*)?\)\s*\{{?\s*(?:(?:const|let|var) [^;]*;\s*)?throw|invariant\(\s*{name}\b"
    )
    return bool(variable) and re.search(pattern, code) is not None
