"""Finds icons: image properties, icon enums and objects, and vector drawables."""

import re
from collections.abc import Iterator, Sequence
from functools import cache, partial
from pathlib import Path

from ds_parsers.compose.declarations import Declaration
from ds_parsers.compose.gradle import Module
from ds_parsers.compose.kdoc import deprecation, summary
from ds_parsers.compose.package import namespace_of
from ds_parsers.compose.project import Project
from ds_parsers.compose.resources import is_vector_drawable
from ds_parsers.compose.symbols import Symbols, simple_type_name
from ds_parsers.model import Icon
from ds_parsers.names import folded, words

_ICON_WORDS = frozenset({"ic", "icon", "icons", "iconography", "glyph", "glyphs", "pictogram", "pictograms", "symbols"})
_IMAGE_TYPES = frozenset({"ImageVector", "Painter", "VectorPainter", "DrawableResource"})
_DRAWABLE = re.compile(r"\bR(?:es)?\.drawable\.(\w+)")
_IMAGE_CODE = re.compile(rf"{_DRAWABLE.pattern}|\bImageVector\b|\bmaterialIcon\(|\bIcons\.[A-Z]")


def find_icons(project: Project) -> list[Icon]:
    paths = [*project.shipped, *project.tree.icon_files]
    if not project.tree.icon_files:
        paths += [path for module, files in project.siblings if _is_icon_set(module) for path in files]
    declarations = project.declarations(paths)
    declared = [item for item in declarations if _is_icon(item, project.symbols)]
    icons = {icon.expression: icon for icon in (_declared(item, project) for item in declared)}
    # An enum that only names the same icons again, for APIs that take no painter, adds none.
    drawn = {folded(item.name) for item in declared if item.kind != "entry"}
    for item in declared:
        if item.kind == "entry" and folded(item.name) in drawn and not _IMAGE_CODE.search(_own_code(item)):
            icons.pop(item.path, None)
    wrapped = {name for item in declared for name in _DRAWABLE.findall(_own_code(item))}
    # Beside a declared set, the library's other drawables are pieces of its components.
    pieces = set(project.shipped).difference(project.tree.icon_files) if declared else set()
    loose = [path for path in paths if path.stem not in wrapped and (path not in pieces or _says_icon(path.stem))]
    for icon in _drawables(project, loose):
        icons.setdefault(icon.expression, icon)
    return list(icons.values())


def _is_icon_set(module: Module) -> bool:
    return _says_icon(module.folder.name)


def _says_icon(name: str) -> bool:
    return not _ICON_WORDS.isdisjoint(words(name))


def _own_code(declaration: Declaration) -> str:
    end = declaration.body.end if declaration.body else declaration.span.end
    return declaration.file.source.code[declaration.span.start : end]


def _is_icon(declaration: Declaration, symbols: Symbols) -> bool:
    owner = declaration.owner
    if not (declaration.is_static and symbols.is_public(declaration)) or (owner and owner.is_presets):
        return False
    if declaration.kind == "entry" and owner:
        is_list = words(owner.name)[-1:] == ("icons",) or words(owner.name)[-2:] == ("icon", "name")
        return is_list or (_says_icon(owner.name) and _IMAGE_CODE.search(_own_code(declaration)) is not None)
    if declaration.kind == "object":
        arguments = (
            declaration.file.source.one_line(parent.arguments)
            for parent in declaration.supertypes
            if _says_icon(parent.name)
        )
        return any(map(_IMAGE_CODE.search, arguments))
    if declaration.kind != "val" or (declaration.receiver and not _is_namespace(declaration, symbols)):
        return False
    if declaration.type.endswith(("?", ">")):
        return False
    kind = simple_type_name(declaration.type)
    if kind in _IMAGE_TYPES:
        return True
    if _says_icon(f"{declaration.receiver} {declaration.path} {declaration.type}"):
        is_keyed = words(kind)[-1:] == ("icon",) or words(kind)[-2:] == ("icon", "key")
        return is_keyed or _IMAGE_CODE.search(declaration.code) is not None
    return not kind and "ImageVector.Builder(" in declaration.code


def _is_namespace(extension: Declaration, symbols: Symbols) -> bool:
    """Whether the receiver is an object to hang icons on, as in `Icons.Filled.Trash`, rather than a value."""
    receiver = symbols.type_of(extension.receiver, extension)
    return receiver.kind == "object" if receiver else "icons" in words(extension.receiver)


def _declared(declaration: Declaration, project: Project) -> Icon:
    expression, imports = declaration.path, [declaration.import_line]
    if declaration.receiver:
        holder, needed = _holder(declaration, project.symbols)
        expression, imports = f"{holder}.{declaration.name}", [*needed, *imports]
    return Icon(
        name=declaration.name,
        expression=expression,
        import_line="\n".join(imports),
        doc=summary(declaration),
        deprecated=deprecation(declaration),
        file=project.tree.relative(declaration.file.path),
    )


def _holder(extension: Declaration, symbols: Symbols) -> tuple[str, list[str]]:
    """What is typed before an extension, and its imports. `val Icons.Line: LineGroup` is the way to `LineGroup`."""
    receiver = symbols.type_of(extension.receiver, extension)
    if receiver is None:
        outer = extension.file.imports.get(extension.receiver.partition(".")[0])
        return extension.receiver, [f"import {outer}"] if outer else []
    for group in symbols.groups(receiver):
        if (pack := symbols.type_of(group.receiver, group)) and pack.kind == "object" and symbols.is_public(group):
            return f"{pack.path}.{group.name}", [pack.import_line, group.import_line]
    return receiver.path, [receiver.import_line]


def _loads_by_name(function: Declaration, project: Project) -> bool:
    """Whether it gives any of its module's Compose resources, for the file's name."""
    takes_name = [param.type for param in function.params if param.is_required] == ["String"]
    gives_image = function.kind == "fun" and simple_type_name(function.type) in _IMAGE_TYPES
    is_usable = function.is_static and not function.receiver and project.symbols.is_public(function)
    return takes_name and gives_image and is_usable and "allDrawableResources" in function.file.source.code


def _drawables(project: Project, paths: Sequence[Path]) -> Iterator[Icon]:
    namespaces = cache(partial(namespace_of, project))
    loader = next((item for item in project.declarations(project.shipped) if _loads_by_name(item, project)), None)
    for path in paths:
        if not is_vector_drawable(path, project.tree):
            continue
        module = project.build.module_of(path.parent)
        if path.parent.parent.name == "composeResources":
            name = path.stem.replace("-", "_")
            if module is None or not re.search(r"publicResClass\s*=\s*true", module.script):
                # The generated accessors are internal.
                if loader and project.build.module_of(loader.file.path.parent) is module:
                    yield Icon(name, f'{loader.path}("{name}")', loader.import_line, file=project.tree.relative(path))
                continue
            package = re.search(r'packageOfResClass\s*=\s*"([\w.]+)"', module.script)
            imports = [f"{package[1]}.Res", f"{package[1]}.{name}"] if package else []
            expression, painter = f"Res.drawable.{name}", "org.jetbrains.compose.resources.painterResource"
        else:
            namespace = namespaces(module) if module else ""
            imports = [f"{namespace}.R"] if namespace else []
            expression, painter = f"R.drawable.{path.stem}", "androidx.compose.ui.res.painterResource"
        import_line = "\n".join(f"import {name}" for name in (painter, *imports))
        yield Icon(path.stem, f"painterResource({expression})", import_line, file=project.tree.relative(path))
