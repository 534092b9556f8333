"""What a Kotlin file declares, before any name is resolved."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from ds_parsers.compose.lexer import KDOC, Note, Source, Span

Kind = Literal["fun", "val", "class", "interface", "object", "entry", "typealias", "constructor", "param"]
TYPE_KINDS = ("class", "interface", "object", "typealias")


@dataclass(frozen=True, slots=True, eq=False)
class File:
    path: Path
    source: Source
    package: str
    imports: dict[str, str]
    """The name used in the file, to the qualified name."""
    wildcards: tuple[str, ...]
    declarations: list[Declaration] = field(default_factory=list)

    def walk(self) -> Iterator[Declaration]:
        """Every declaration with its members, in source order."""
        pending = self.declarations[::-1]
        while pending:
            declaration = pending.pop()
            yield declaration
            pending += declaration.members[::-1]


@dataclass(frozen=True, slots=True)
class Supertype:
    name: str
    arguments: Span | None = None


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Declaration:
    kind: Kind
    name: str
    file: File
    owner: Declaration | None
    span: Span
    """From its first modifier to its end."""
    modifiers: frozenset[str] = frozenset()
    notes: tuple[Note, ...] = ()
    receiver: str = ""
    type: str = ""
    """As written: of a value, of a function's result, or behind an alias. Empty when inferred."""
    params: tuple[Declaration, ...] = ()
    """Of a function or a constructor, the primary one included."""
    supertypes: tuple[Supertype, ...] = ()
    body: Span | None = None
    """A block, initializer, getter or default value; for an enum entry, its arguments."""
    has_block: bool = False
    members: list[Declaration] = field(default_factory=list)

    @property
    def line(self) -> int:
        return self.file.source.line(self.span.start)

    @property
    def kdoc(self) -> str:
        return next((note.text for note in reversed(self.notes) if note.name == KDOC), "")

    @property
    def code(self) -> str:
        """Its code without comments, annotations and the insides of strings."""
        return self.file.source.code[self.span.start : self.span.end]

    @property
    def is_composable(self) -> bool:
        return self.kind == "fun" and self.annotation("Composable") is not None

    @property
    def is_required(self) -> bool:
        return self.body is None and "vararg" not in self.modifiers

    @property
    def is_static(self) -> bool:
        """Whether it is used without an instance."""
        return self.owner is None or self.owner.kind == "object" or self.kind in (*TYPE_KINDS, "entry")

    @property
    def is_presets(self) -> bool:
        """Whether it is a `*Defaults` object, which holds one component's choices."""
        return self.kind == "object" and self.name.endswith(("Defaults", "Default"))

    @property
    def lineage(self) -> list[Declaration]:
        """Itself, then each declaration around it."""
        found = [self]
        while owner := found[-1].owner:
            found.append(owner)
        return found

    @property
    def path(self) -> str:
        """What a caller types after importing the outermost declaration."""
        return ".".join(part.name for part in reversed(self.lineage) if "companion" not in part.modifiers)

    @property
    def qualified_name(self) -> str:
        return f"{self.file.package}.{self.path}".removeprefix(".")

    @property
    def import_line(self) -> str:
        imported = self if self.receiver and self.is_static else self.lineage[-1]
        return f"import {imported.qualified_name}"

    def annotation(self, name: str) -> Note | None:
        return next((note for note in self.notes if note.simple_name == name), None)

    def accepts(self, positional: int, named: Collection[str]) -> bool:
        """Whether a call with so many unnamed arguments, a trailing lambda included, and these names could be of it."""
        unnamed = [param for param in self.params if param.name not in named]
        has_room = positional <= len(unnamed) or any("vararg" in param.modifiers for param in unnamed)
        knows_names = len(self.params) - len(unnamed) == len(named)
        return has_room and knows_names and positional >= sum(param.is_required for param in unnamed)
