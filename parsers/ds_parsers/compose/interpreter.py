"""Works out a theme's values in one mode, by following its declarations. Nothing is executed."""

from collections.abc import Iterable
from dataclasses import replace

from ds_parsers.compose import toolkit
from ds_parsers.compose.declarations import Declaration
from ds_parsers.compose.expressions import Expressions, Frame
from ds_parsers.compose.resources import Resources
from ds_parsers.compose.symbols import Symbols, simple_type_name
from ds_parsers.compose.values import Arguments, Color, Foreign, Instance, Lambda, Local, Quantity, Value
from ds_parsers.names import words

LOCAL_MAKERS = ("compositionLocalOf", "staticCompositionLocalOf", "compositionLocalWithComputedDefaultOf")
MATERIAL_PARTS = {
    "lightColorScheme": "colorScheme",
    "darkColorScheme": "colorScheme",
    "ColorScheme": "colorScheme",
    "lightColors": "colors",
    "darkColors": "colors",
    "Colors": "colors",
    "Typography": "typography",
    "Shapes": "shapes",
}
"""Each of Material's makers and types, to the property of `MaterialTheme` that holds it."""


class Interpreter:
    def __init__(self, symbols: Symbols, resources: Resources, is_dark: bool) -> None:
        self._symbols, self._resources, self._is_dark = symbols, resources, is_dark
        self.expressions = Expressions(self)
        self._statics: dict[Declaration, Value] = {}
        self._is_entering = False
        self.provided: dict[Declaration, Value] = {}
        """What the theme gives each CompositionLocal."""
        self.material: dict[str, Value] = {}
        """What the theme passes to `MaterialTheme`, by parameter."""

    def enter(self, theme: Declaration, given: dict[str, Value]) -> None:
        """Follow a theme composable down to its content, noting what it provides on the way."""
        switches: dict[str, Value] = {
            param.name: self._is_dark == ("light" not in words(param.name))
            for param in theme.params
            if param.type == "Boolean" and {"dark", "night", "light"} & set(words(param.name))
        }
        self._is_entering = True
        self.invoke(theme, Arguments(named=given | switches))
        self._is_entering = False
        self._statics.clear()  # some were read before their CompositionLocal was provided

    def static(self, declaration: Declaration) -> Value:
        """The value of an object, an enum entry, or a property that needs no instance."""
        if declaration not in self._statics:
            self._statics[declaration] = None  # what a cycle reads
            self._statics[declaration] = self._static(declaration)
        return self._statics[declaration]

    def _static(self, declaration: Declaration) -> Value:
        if declaration.kind == "entry" and declaration.owner:
            arguments = self.expressions.arguments(declaration.body, Frame(declaration))
            return Instance(declaration, self._bind(declaration.owner, arguments, None))
        if declaration.kind == "typealias":
            target = self._symbols.type_of(declaration.name, declaration)
            return Instance(target) if target and target.kind != "typealias" else None
        if declaration.kind != "val":
            return None if declaration.kind == "fun" else Instance(declaration)
        this = self.static(declaration.owner) if declaration.owner else None
        value = self.expressions.body(declaration, Frame(declaration, this=this))
        if isinstance(value, Foreign) and value.name in LOCAL_MAKERS and value.arguments:
            factory = (*value.arguments.positional, *value.arguments.named.values(), None)
            default = next((item.call() for item in factory if isinstance(item, Lambda)), None)
            return Local(declaration, None if isinstance(default, Foreign) and default.name[0].islower() else default)
        return value

    def invoke(self, function: Declaration, arguments: Arguments, this: Value = None) -> Value:
        variables = self._bind(function, arguments, this)
        if function.kind == "class":
            return Instance(function, variables)
        return self.expressions.body(function, Frame(function, variables, this))

    def _bind(self, function: Declaration, arguments: Arguments, this: Value) -> dict[str, Value]:
        params, positional = function.params, list(arguments.positional)
        variables: dict[str, Value] = {}
        if params and positional and isinstance(positional[-1], Lambda) and "->" in params[-1].type:
            variables[params[-1].name] = positional.pop()
        variables |= {param.name: value for param, value in zip(params, positional, strict=False)} | arguments.named
        for param in params:
            if param.name not in variables:
                variables[param.name] = self.expressions.body(param, Frame(function, variables, this))
        return variables

    def name(self, name: str, frame: Frame) -> Value:
        if name in frame.variables:
            return frame.variables[name]
        for receiver in frame.receivers:
            if isinstance(receiver, Instance) and self._members(receiver, name):
                return self.attribute(receiver, name)
            if isinstance(receiver, Foreign) and receiver.arguments and name in receiver.arguments.named:
                return receiver.arguments.named[name]
        return self._declared(name, frame)

    def assign(self, targets: tuple[Value, ...], name: str, value: Value) -> None:
        for target in targets:
            if isinstance(target, Instance) and self._members(target, name):
                target.assigned[name] = value
                target.computed.clear()
                return

    def _declared(self, name: str, frame: Frame) -> Value:
        found = [item for item in self._symbols.resolve(name, frame.at) if item.kind != "fun"]
        if not found:
            owner, _, last = frame.at.file.imports.get(name, name).replace(".Companion", "").rpartition(".")
            outer = owner.rpartition(".")[2]
            if outer[:1].isupper():
                return toolkit.get(Foreign(outer), last)
            return Foreign(last) if last[:1].isupper() or last == "androidx" else None
        if found[0].receiver:
            return self.extension(self._fitting(found, frame.this), frame.this)
        return self._read(found[0]) if found[0].is_static else None

    def _read(self, declaration: Declaration) -> Value:
        value = self.static(declaration)
        if isinstance(value, Color | Quantity | Foreign) and self._symbols.is_public(declaration):
            return replace(value, origin=declaration)
        return value

    def extension(self, declaration: Declaration, target: Value) -> Value:
        return self.expressions.body(declaration, Frame(declaration, this=target))

    def member(self, target: Value, name: str, frame: Frame) -> Value:
        if isinstance(target, Local):
            return self.provided.get(target.declaration, target.default) if name == "current" else None
        if isinstance(target, Instance) and self._members(target, name):
            return self.attribute(target, name)
        if target == Foreign("MaterialTheme") and name in self.material:
            return self.material[name]
        if target is None:
            return None
        extensions = [item for item in self._symbols.resolve(name, frame.at) if item.kind == "val" and item.receiver]
        return self.extension(self._fitting(extensions, target), target) if extensions else toolkit.get(target, name)

    def _fitting(self, extensions: list[Declaration], target: Value) -> Declaration:
        """Of the extensions that share a name, the one for this receiver."""
        own = self._symbols.extensions(target.type) if isinstance(target, Instance) else []
        return next((item for item in extensions if item in own), extensions[0])

    def attribute(self, instance: Instance, name: str) -> Value:
        member = next((item for item in self._members(instance, name) if item.kind != "fun"), None)
        if member is None or member.owner is None:
            return None
        if name in instance.assigned:
            return instance.assigned[name]
        if member.is_static:
            return self._read(member)
        if name not in instance.computed:
            instance.computed[name] = None  # what a cycle reads
            variables = self._arguments_of(instance, member.owner)
            frame = Frame(member, dict(variables), instance)
            is_passed = any(param.span == member.span for param in member.owner.params)
            instance.computed[name] = variables.get(name) if is_passed else self.expressions.body(member, frame)
        return instance.computed.get(name)

    def _members(self, instance: Instance, name: str) -> list[Declaration]:
        holder = instance.type.owner if instance.type.kind == "entry" else instance.type
        return self._symbols.member(holder, name) if holder else []

    def _arguments_of(self, instance: Instance, ancestor: Declaration) -> dict[str, Value]:
        """What the constructor of one of an instance's classes was given."""
        current, variables = instance.type, instance.arguments
        for parent in self._symbols.ancestry(current)[1:]:
            calls = (item for item in current.supertypes if self._symbols.type_of(item.name, current) is parent)
            call = next(calls, None)
            if current is not ancestor and call and call.arguments:
                arguments = self.expressions.arguments(call.arguments, Frame(current, variables))
                current, variables = parent, self._bind(parent, arguments, None)
        return variables

    def call(self, name: str, arguments: Arguments, frame: Frame) -> Value:
        variable = frame.variables.get(name)
        if isinstance(variable, Lambda):
            return variable.call(arguments.get(0, "it"))
        for receiver in frame.receivers:
            if isinstance(receiver, Instance) and (name == "copy" or self._members(receiver, name)):
                return self.call_on(receiver, name, arguments, frame)
        if function := self._overload(self._symbols.resolve(name, frame.at), arguments):
            return self.invoke(function, arguments, frame.this if function.receiver else None)
        if name == "copy":
            return toolkit.call_on(frame.this, name, arguments)
        return self._call_toolkit(frame.at.file.imports.get(name, name).rpartition(".")[2] or name, arguments)

    def _call_toolkit(self, name: str, arguments: Arguments) -> Value:
        if name == "isSystemInDarkTheme":
            return self._is_dark
        if name in ("colorResource", "dimensionResource"):
            reference = arguments.get(0, "id")
            return self._resources.value(reference, self._is_dark) if isinstance(reference, str) else None
        if self._is_entering and name[0].isupper():
            if name in ("MaterialTheme", "MaterialExpressiveTheme"):
                schemes = {MATERIAL_PARTS.get(_foreign_name(value), ""): value for value in arguments.positional}
                self.material = schemes | arguments.named | self.material
            for content in (*arguments.positional[-1:], arguments.named.get("content")):
                if isinstance(content, Lambda):
                    content.call()
        return toolkit.call(name, arguments)

    def call_on(self, target: Value, name: str, arguments: Arguments, frame: Frame) -> Value:
        if isinstance(target, Local):
            value = arguments.get(0, "value")
            if self._is_entering and name.startswith("provides"):
                self.provided.setdefault(target.declaration, value)
            return None
        members = self._members(target, name) if isinstance(target, Instance) else []
        extensions = [item for item in self._symbols.resolve(name, frame.at) if _extends(item, target)]
        fitting = [self._fitting(extensions, target)] if extensions else []
        if function := self._overload([*members, *fitting, *extensions], arguments):
            return self.invoke(function, arguments, target)
        if isinstance(target, Instance) and name == "copy":
            return None if arguments.positional else Instance(target.type, target.arguments | arguments.named)
        if toolkit.is_package(target):
            return self._call_toolkit(name, arguments)
        return toolkit.call_on(target, name, arguments)

    def _overload(self, candidates: Iterable[Declaration], arguments: Arguments) -> Declaration | None:
        for candidate in candidates:
            if candidate.kind == "typealias":
                candidate = self._symbols.type_of(candidate.name, candidate) or candidate
            is_callable = candidate.kind == "class" or (candidate.kind == "fun" and candidate.body)
            if is_callable and candidate.accepts(len(arguments.positional), arguments.named):
                return candidate
        return None


def _extends(function: Declaration, target: Value) -> bool:
    if not function.receiver or isinstance(target, Color) != (simple_type_name(function.receiver) == "Color"):
        return False
    return not isinstance(target, Foreign) or function.name != "copy"


def _foreign_name(value: Value) -> str:
    return value.name if isinstance(value, Foreign) else ""
