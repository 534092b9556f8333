"""Loads a project's Swift files, and the sibling targets that they import, into one symbol table."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from ds_parsers.swiftui.components import kind_of
from ds_parsers.swiftui.declarations import Module, SwiftFile
from ds_parsers.swiftui.project import Project
from ds_parsers.swiftui.reader import open_file, read_declarations
from ds_parsers.swiftui.symbols import Symbols
from ds_parsers.tree import SourceTree


@dataclass(frozen=True, slots=True)
class Sources:
    symbols: Symbols
    own: frozenset[SwiftFile]
    """The root's files that an app can use. The others only explain their types."""
    is_app: bool

    def own_and(self, paths: Iterable[Path]) -> frozenset[SwiftFile]:
        named = set(paths)
        return self.own | {file for file in self.symbols.modules if file.path in named}


def load(tree: SourceTree, project: Project) -> Sources:
    own = project.own(path for path in tree.files if path.suffix == ".swift")
    named = [path for path in (*tree.token_files, *tree.icon_files) if path.suffix == ".swift"]
    files = _with_imports(tree, project, [*own, *named])
    declarations = [each for file in files.values() for each in read_declarations(tree, file)]
    modules = {file: project.module_of(path) for path, file in files.items()}
    visible = {file: project.visible_through([module.name, *file.imports]) for file, module in modules.items()}
    symbols = Symbols(declarations, modules, visible)
    own_files = [files[path] for path in own if path in files]
    in_libraries = frozenset(file for file in own_files if modules[file].import_as)
    if _offers_views(symbols, in_libraries) or (in_libraries and not _offers_views(symbols, None)):
        return Sources(symbols, in_libraries, is_app=False)
    # With views but no public one, the code is used from within, as an app's is.
    inside = {modules[file].name for file in own_files}
    modules = {file: Module(module.name) if module.name in inside else module for file, module in modules.items()}
    return Sources(Symbols(declarations, modules, visible), frozenset(own_files), is_app=True)


def _with_imports(tree: SourceTree, project: Project, paths: list[Path]) -> dict[Path, SwiftFile]:
    files: dict[Path, SwiftFile] = {}
    loaded: set[str] = set()
    pending = dict.fromkeys(paths)
    queue = list(pending)
    for path in queue:
        file = open_file(tree, path)
        if file is None:
            continue
        files[path] = file
        for module in (project.module_of(path).name, *file.imports):
            if module not in loaded:
                loaded.add(module)
                beyond = [each for each in project.files_of(module) if not each.is_relative_to(tree.root)]
                queue += [each for each in beyond if each not in pending]
                pending.update(dict.fromkeys(beyond))
    return files


def _offers_views(symbols: Symbols, public_in: frozenset[SwiftFile] | None) -> bool:
    """Whether these files have a public view, style or modifier; given None, whether there is any at all."""
    for subject in symbols.types():
        if kind_of(subject, symbols) is None:
            continue
        for each in subject.declarations or subject.members:
            if public_in is None or (each.file in public_in and symbols.reachable(each)):
                return True
    return False
