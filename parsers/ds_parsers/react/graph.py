"""Follows names through imports, barrels and namespaces. Files are parsed when first needed."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from tree_sitter import Node

from ds_parsers.react.grammar import parse_source
from ds_parsers.react.nodes import field_parts, parts
from ds_parsers.react.prelude import GLOBALS, REACT
from ds_parsers.react.resolver import CODE_SUFFIX, Resolver
from ds_parsers.react.scopes import NAMESPACES, TYPES, VALUES, WHOLE_MODULE, Link, Scope, Symbol, bind
from ds_parsers.tree import SourceTree

VALUE_MEANING = VALUES | NAMESPACES
PRELUDE = Path("prelude.d.ts")
"""The `path` of the scopes that declare React and the standard library."""

_ONLY_VALUES = VALUES - TYPES
_REACT_MODULES = ("react", "react/jsx-runtime", "preact/compat")


@dataclass(frozen=True, slots=True)
class Exported:
    """An export as written in `scope`, which may be a module that a barrel passes on."""

    scope: Scope
    link: Link
    type_only: bool


class ModuleGraph:
    def __init__(self, tree: SourceTree) -> None:
        self.tree = tree
        self.resolver = Resolver(tree)
        self.react = _prelude(REACT)
        self.globals = _prelude(GLOBALS)
        self.damaged: set[Path] = set()
        """The files that lost a declaration to a syntax error."""
        self._modules: dict[Path, Scope | None] = {}
        self._exports: dict[Scope, dict[str, Exported]] = {}
        self._namespaces: dict[Symbol, Scope] = {}
        self._module_symbols: dict[Scope, Symbol] = {}
        self._compiled: dict[Symbol, Symbol] = {}
        self._names: dict[Scope, dict[Link, list[str]]] = {}
        self._augments: list[tuple[Scope, str, Node]] = []
        self._augmented: dict[Symbol, list[Symbol]] = {}

    def module(self, path: Path) -> Scope | None:
        if path not in self._modules:
            self._modules[path] = self._load(path)
        return self._modules[path]

    def imported(self, scope: Scope, specifier: str) -> Scope | None:
        """The module that a specifier means in this scope's file."""
        if specifier in _REACT_MODULES:
            return self.react
        path = self.resolver.resolve(specifier, scope.path)
        return self.module(path) if path else None

    def lookup(self, scope: Scope, name: str, meaning: frozenset[str] = VALUE_MEANING) -> Symbol | None:
        """Where a name is defined. It may be dotted, through namespaces, and may start with `import("x")`."""
        symbol: Symbol | None
        if name.startswith("import("):
            specifier, _, rest = name[8:].partition(name[7])
            module = self.imported(scope, specifier)
            symbol, members = self._as_symbol(module) if module else None, rest.partition(")")[2].split(".")[1:]
        else:
            first, *members = name.split(".")
            symbol = self._visible(scope, first, (NAMESPACES | meaning) if members else meaning)
        for member in members:
            symbol = symbol and self.export(self.members(symbol), member.strip(), meaning)
        return symbol

    def import_of(self, scope: Scope, name: str) -> Link | None:
        """The import that brings this name in, unless a declaration hides it."""
        for outer in _outward(scope):
            if name in outer.imports or name in outer.symbols:
                return outer.imports.get(name)
        return None

    def export(self, module: Scope, name: str, meaning: frozenset[str] = VALUES) -> Symbol | None:
        return self._follow(module, Link(None, name), meaning, exported=True)[0]

    def exported_values(self, module: Scope) -> dict[str, Symbol]:
        """What a module or namespace exports for use at run time."""
        found = {}
        for name, exported in self.exports(module).items():
            if not exported.type_only:
                symbol, type_only = self._follow(exported.scope, exported.link)
                if symbol and not type_only and (not symbol.declarations or symbol.declared(VALUE_MEANING)):
                    found[name] = symbol
        return found

    def exports(self, module: Scope) -> dict[str, Exported]:
        """Every exported name, including those of `export *`, not yet followed."""
        if module not in self._exports:
            found: dict[str, Exported] = {}
            self._exports[module] = found
            pending, seen = [(module, False)], set()
            while pending:
                scope, type_only = current = pending.pop()
                if current in seen:
                    continue
                seen.add(current)
                for name, link in scope.exports.items():
                    is_open = name not in found or (found[name].type_only and not (type_only or link.type_only))
                    if is_open and (name != "default" or scope is module):
                        found[name] = Exported(scope, link, type_only or link.type_only)
                starred = ((self._starred(scope, star), type_only or star.type_only) for star in reversed(scope.stars))
                pending.extend((target, only) for target, only in starred if target)
        return self._exports[module]

    def knows_all_exports(self, module: Scope) -> bool:
        """False if an `export *` leads nowhere, a declaration was lost, or the module exports as CommonJS does."""
        scopes, seen = [module], {module}
        for scope in scopes:
            targets = [self._starred(scope, star) for star in scope.stars]
            if scope.path in self.damaged or scope.path is PRELUDE or None in targets or not (scope.exports or targets):
                return False
            scopes += [target for target in dict.fromkeys(targets) if target and target not in seen]
            seen.update(filter(None, targets))
        return True

    def loaded(self) -> list[Scope]:
        return [module for module in self._modules.values() if module]

    def members(self, symbol: Symbol) -> Scope:
        """The scope of a module or namespace; an empty one for any other symbol."""
        if not symbol.declarations:
            return symbol.scope
        if symbol not in self._namespaces:
            blocks = symbol.declared(NAMESPACES)
            statements = [statement for block in blocks for statement in field_parts(block.node, "body")]
            self._namespaces[symbol] = _exporting_all(symbol.scope.inner(statements))
        return self._namespaces[symbol]

    def merged(self, symbol: Symbol) -> list[Symbol]:
        """A symbol, and what `declare module` blocks in the files read so far add to it."""
        while self._augments:
            scope, specifier, body = self._augments.pop(0)
            module = self.imported(scope, specifier)
            for name, addition in scope.inner(parts(body)).symbols.items():
                if module and module is not self.react and (target := self.export(module, name, TYPES)):
                    self._augmented.setdefault(target, []).append(addition)
        return [symbol, *self._augmented.get(symbol, ())]

    def compiled(self, symbol: Symbol) -> Symbol:
        """Like `script_of`, for the library's own declarations only."""
        return self.script_of(symbol) if self.resolver.is_home(symbol.scope.path) else symbol

    def script_of(self, symbol: Symbol) -> Symbol:
        """The JavaScript that a declaration file describes, where the package ships it; or else the symbol itself."""
        if symbol not in self._compiled:
            scope = symbol.scope
            is_declared = scope.is_declaration_file and scope.path is not PRELUDE and symbol.definition
            path = self.resolver.compiled(scope.path) if is_declared else None
            module = self.module(path) if path else None
            names = self._public_names(scope).get(Link(None, symbol.name), ()) if module else ()
            twins = [module.symbols.get(symbol.name), *(self.export(module, name) for name in names)] if module else []
            self._compiled[symbol] = next((twin for twin in twins if twin and twin.definition), symbol)
        return self._compiled[symbol]

    def _public_names(self, scope: Scope) -> dict[Link, list[str]]:
        if scope not in self._names:
            names = self._names[scope] = {}
            for name, link in scope.exports.items():
                names.setdefault(link, []).append(name)
        return self._names[scope]

    def _load(self, path: Path) -> Scope | None:
        def lost(line: int) -> None:
            self.damaged.add(path)
            if not self.resolver.is_installed(path):
                self.tree.skip(path, f"has a syntax error in the declaration at line {line}")

        text = self.tree.read(path)
        if text is None:
            return None
        syntax = parse_source(text, path.name, lost)
        scope = bind(Scope(path, syntax), syntax.root.named_children)
        if scope.augments and not (scope.exports or scope.stars or scope.imports):
            return _exporting_all(scope.inner(parts(scope.augments[-1][1])))
        self._augments += [(scope, *augment) for augment in scope.augments]
        return scope

    def _visible(self, scope: Scope, name: str, meaning: frozenset[str]) -> Symbol | None:
        for outer in (*_outward(scope), self.globals):
            symbol = outer.symbols.get(name)
            if symbol and symbol.declared(meaning):
                return symbol
            if name in outer.imports:
                return self._follow(outer, outer.imports[name], meaning)[0]
        if name == "React":
            return self._as_symbol(self.react)
        return self.react.symbols[name] if name == "JSX" else None

    def _follow(
        self, scope: Scope, link: Link, meaning: frozenset[str] = VALUES, *, exported: bool = False
    ) -> tuple[Symbol | None, bool]:
        """The symbol at the end of a chain of imports and exports, and whether any step passed on its type only."""
        seen, type_only = set(), False
        while (scope, link, exported) not in seen:
            seen.add((scope, link, exported))
            type_only |= link.type_only
            name, symbol = link.name, scope.symbols.get(link.name)
            if link.specifier is not None:
                module = self._required(scope, link.specifier)
                if module is None or name == WHOLE_MODULE or (module is self.react and name == "default"):
                    return self._as_symbol(module) if module else None, type_only
                scope, link, exported = module, Link(None, name), True
            elif exported and name in scope.exports:
                is_type = meaning.isdisjoint(_ONLY_VALUES) and name in scope.type_exports
                link, exported = (scope.type_exports if is_type else scope.exports)[name], False
            elif exported and (passed_on := self.exports(scope).get(name)):
                scope, type_only = passed_on.scope, type_only or passed_on.type_only
            elif exported:
                return symbol if scope.is_declaration_file else None, type_only
            elif symbol and (name not in scope.imports or symbol.declared(meaning)):
                return symbol, type_only
            elif name in scope.imports:
                link = scope.imports[name]
            elif scope.parent:
                scope = scope.parent
        return None, type_only

    def _starred(self, scope: Scope, star: Link) -> Scope | None:
        if star.specifier is None:
            return self.members(scope.symbols[star.name]) if star.name in scope.symbols else None
        return self._required(scope, star.specifier)

    def _required(self, scope: Scope, specifier: str) -> Scope | None:
        """Like `imported`, but reports a missing file of the library's own code."""
        module = self.imported(scope, specifier)
        if module is None and specifier.startswith(".") and not self.resolver.is_installed(scope.path):
            is_code = not Path(CODE_SUFFIX.sub("", specifier)).suffix
            if is_code and not self.resolver.resolve(specifier, scope.path):
                self.tree.skip(scope.path, f"imports {specifier}, which was not found")
        return module

    def _as_symbol(self, module: Scope) -> Symbol:
        if module not in self._module_symbols:
            self._module_symbols[module] = Symbol(module.path.stem, module)
        return self._module_symbols[module]


def _outward(scope: Scope | None) -> Iterator[Scope]:
    while scope:
        yield scope
        scope = scope.parent


def _exporting_all(scope: Scope) -> Scope:
    """An ambient block that marks nothing as exported exports everything."""
    if not scope.exports:
        scope.exports.update((name, Link(None, name)) for name in scope.symbols)
    return scope


def _prelude(text: str) -> Scope:
    syntax = parse_source(text, PRELUDE.name)
    return _exporting_all(bind(Scope(PRELUDE, syntax), syntax.root.named_children))
