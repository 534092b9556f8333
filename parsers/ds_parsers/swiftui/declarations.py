"""Swift declarations as they are written, before any name is resolved."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from tree_sitter import Node

from ds_parsers.swiftui.lexical import Branches
from ds_parsers.syntax import Syntax, line_of

TYPE_KINDS = frozenset({"struct", "class", "enum", "protocol", "actor"})
PROPERTY_KINDS = frozenset({"var", "let"})


@dataclass(frozen=True, slots=True)
class Module:
    name: str
    import_as: str = ""
    """What an app imports to get it. Empty for an app's own code, where internal declarations are in reach."""

    @property
    def import_line(self) -> str:
        return f"import {self.import_as}" if self.import_as else ""


@dataclass(frozen=True, slots=True, eq=False)
class SwiftFile:
    path: Path
    name: str
    """Relative to the project's root."""
    syntax: Syntax
    code: bytes
    """The source without comments and string contents."""
    branches: Branches
    imports: tuple[str, ...]
    exports: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Parameter:
    label: str | None
    name: str
    type: str
    default: Node | None = None
    builder: str = ""
    """Its result builder attribute, such as `@ViewBuilder`."""

    @property
    def required(self) -> bool:
        return self.default is None and not self.type.endswith("...")


@dataclass(frozen=True, slots=True, eq=False)
class Declaration:
    kind: str
    """Its keyword."""
    name: str
    file: SwiftFile
    node: Node
    parent: Declaration | None
    access: str = "internal"
    """As written, or as given by its extension, enum or protocol."""
    modifiers: frozenset[str] = frozenset()
    attributes: tuple[tuple[str, str], ...] = ()
    """Each attribute's name and the text of its arguments."""
    type: str = ""
    """A property's type, a function's result or an alias's target."""
    inherits: tuple[str, ...] = ()
    generics: dict[str, str] = field(default_factory=dict)
    """Each generic parameter's constraint."""
    where: tuple[str, ...] = ()
    parameters: tuple[Parameter, ...] = ()
    value: Node | None = None
    """A stored property's initial value or a case's raw value."""
    body: Node | None = None

    @property
    def line(self) -> int:
        return line_of(self.node)

    @property
    def is_static(self) -> bool:
        return self.kind == "case" or not self.modifiers.isdisjoint(("static", "class"))

    @property
    def is_private(self) -> bool:
        return self.access in ("private", "fileprivate")

    @property
    def is_stored(self) -> bool:
        return self.kind in PROPERTY_KINDS and self.body is None

    @property
    def code(self) -> str:
        return self.file.code[self.node.start_byte : self.node.end_byte].decode(errors="replace")

    @property
    def source(self) -> str:
        return self.file.syntax.block(self.node.start_byte, self.node.end_byte).strip()

    @property
    def branch(self) -> tuple[str, ...]:
        return self.file.branches.at(self.node.start_byte)

    def attribute(self, name: str) -> str | None:
        return next((arguments for written, arguments in self.attributes if written == name), None)

    def outward(self) -> Iterator[Declaration]:
        """Itself, then each declaration around it."""
        current: Declaration | None = self
        while current:
            yield current
            current = current.parent
