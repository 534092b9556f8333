"""The targets that Package.swift, podspecs and Xcode projects declare. Nothing is run."""

import os
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from ds_parsers.swiftui.lexical import mask, outermost, pair_brackets
from ds_parsers.tree import SourceTree

_CALL = re.compile(rb"\b(Package|library|target|executableTarget|testTarget|macro|plugin)\s*\(")
_LABEL = re.compile(rb"\b(\w+)\s*:|[(\[{]")
_CONSTANT = re.compile(r'\b(?:let|var)\s+(\w+)(?:\s*:\s*String)?\s*=\s*"([^"\n]*)"')
_LIST = re.compile(r"\b(?:let|var)\s+(\w+)(?:\s*:\s*\[String\])?\s*=\s*\[([^\[\]]*)\]")
_STRING_OR_NAME = re.compile(r'"([^"\n]*)"|([\w.]+)')
_SOURCE_FOLDERS = ("Sources", "Source", "src", "srcs")
_XCODE_TARGET = re.compile(r"isa = PBXNativeTarget;[^{}]*")
_XCODE_NAME = re.compile(r'\bname = "?([^";\n]{1,255})"?;')
_XCODE_PRODUCT = re.compile(r'productType = "com\.apple\.product-type\.([\w-]+)')


@dataclass(frozen=True, slots=True)
class Target:
    name: str
    kind: str
    """`library`, `app`, or `other` for tests, macros and plugins."""
    folders: tuple[Path, ...] = ()
    excluded: tuple[Path, ...] = ()
    product: str = ""
    """The library product or pod that lists it."""
    dependencies: tuple[str, ...] = ()

    @property
    def module(self) -> str:
        return module_name(self.name)

    def depth_of(self, path: Path) -> int:
        """How closely it holds a file: the length of the folder's path, or 0."""
        if any(map(path.is_relative_to, self.excluded)):
            return 0
        return max((len(folder.parts) for folder in self.folders if path.is_relative_to(folder)), default=0)


@dataclass(frozen=True, slots=True)
class Manifest:
    path: Path
    name: str
    targets: tuple[Target, ...]
    version: str = ""
    description: str = ""
    url: str = ""


def module_name(name: str) -> str:
    return re.sub(r"\W", "_", name)


def read_package(tree: SourceTree, path: Path) -> Manifest:
    source = (tree.read(path) or "").encode()
    plain = _without_comments(source, mask(source), 0, len(source))
    constants, lists = dict(_CONSTANT.findall(source.decode())), dict(_LIST.findall(plain))

    def strings(text: str) -> list[str]:
        text = _STRING_OR_NAME.sub(lambda part: lists.get(part[0], part[0]), text)
        found = (literal or constants.get(name.split(".")[-1]) for literal, name in _STRING_OR_NAME.findall(text))
        return [re.sub(r"\\\((\w+)\)", lambda name: constants.get(name[1], ""), each) for each in found if each]

    calls = [(callee, {label: strings(text) for label, text in given.items()}) for callee, given in _calls(source)]
    named = [(callee, given["name"][0], given) for callee, given in calls if given.get("name")]
    products: dict[str, str] = {}
    for callee, name, given in named:
        for target in given.get("targets", ()) if callee == "library" else ():
            if target not in products or target == name:
                products[target] = name
    targets = []
    for callee, name, given in named:
        if callee in ("Package", "library"):
            continue
        usual = [path.parent / folder / name for folder in (("Tests",) if callee == "testTarget" else _SOURCE_FOLDERS)]
        folder = next((each for each in usual if os.path.isdir(each)), usual[0])
        folder = _below(path.parent, given["path"][0]) if given.get("path") else folder
        targets.append(
            Target(
                name,
                {"target": "library", "executableTarget": "app"}.get(callee, "other"),
                tuple(_below(folder, each) for each in given.get("sources") or ["."]),
                tuple(_below(folder, each) for each in given.get("exclude", ())),
                products.get(name, ""),
                tuple(given.get("dependencies", ())),
            )
        )
    is_computed = not any(target.kind == "library" for target in targets)
    guessed = _conventional_targets(path.parent, targets, products)
    targets += [each for each in guessed if is_computed or f'"{each.name}"'.encode() in source]
    title = next((name for callee, name, _ in named if callee == "Package"), path.parent.name)
    return Manifest(path, title, tuple(targets))


def _calls(source: bytes) -> Iterator[tuple[str, dict[str, str]]]:
    """The manifest's declaring calls with their arguments. A `.target` within a target is only a dependency."""
    code = mask(source)
    pairs = pair_brackets(code)
    covered = package_end = 0
    for call in _CALL.finditer(code):
        end = pairs.get(call.end() - 1)
        if end is None or call.start() < (package_end if call[1] == b"Package" else covered):
            continue
        labels = list(outermost(_LABEL, code, pairs, call.end(), end))
        ends = [*(label.start() for label in labels[1:]), end]
        given = {
            label[1].decode(): _without_comments(source, code, label.end(), stop)
            for label, stop in zip(labels, ends, strict=False)
        }
        if call[1] == b"Package":
            package_end = end
        else:
            covered = end
        if "condition" not in given:
            yield call[1].decode(), given


def _without_comments(source: bytes, code: bytes, start: int, end: int) -> str:
    pieces = re.compile(rb'"[^"]*"|[^\s"]+').finditer(code, start, end)
    return " ".join(source[piece.start() : piece.end()].decode(errors="replace") for piece in pieces)


def _conventional_targets(folder: Path, declared: list[Target], products: dict[str, str]) -> list[Target]:
    """Each folder of Sources that no target was found for, since a manifest may compute its targets."""
    claimed = [claim for target in declared for claim in target.folders]
    return [
        Target(each.name, "library", (each,), product=products.get(each.name, ""))
        for each in sorted(folder.glob("Sources/*/"))
        if not any(each.is_relative_to(claim) or claim.is_relative_to(each) for claim in claimed)
    ]


def _below(folder: Path, relative: str) -> Path:
    return Path(os.path.normpath(folder / relative))


def read_podspec(tree: SourceTree, path: Path) -> Manifest:
    text = tree.read(path) or ""

    def setting(key: str) -> str:
        found = re.search(rf"""^[^#\n]*{key}\s*(?:=>?|:)\s*(['"])([^#\n]*?)\1""", text, re.MULTILINE)
        return found[2] if found else ""

    name = setting(r"\.name") or path.stem
    lists = re.findall(r"\.source_files\s*=\s*(\[[^\]]*\]|.*(?:,\s*\n.*)*)", text)
    globs = re.findall(r"""['"]([^'"\n]+)['"]""", " ".join(lists))
    folders = tuple(_below(path.parent, re.sub(r"[^/]*[*{#].*", "", glob)) for glob in globs)
    target = Target(setting(r"\.module_name") or name, "library", folders, product=name)
    return Manifest(path, name, (target,), setting(r"\.version"), setting(r"\.summary"), setting(r"\bgit"))


def read_xcode_project(tree: SourceTree, path: Path) -> Manifest:
    """Each target is taken to own the folder of its name, and a project's only product the whole folder."""
    home = path.parent.parent
    kinds = {"application": "app", "framework": "library", "library": "library"}
    found = (
        (_XCODE_NAME.search(each), _XCODE_PRODUCT.search(each)) for each in _XCODE_TARGET.findall(tree.read(path) or "")
    )
    listed = [(name[1], kinds.get(product[1], "other")) for name, product in found if name and product]
    built = [name for name, kind in listed if kind != "other"]
    targets = tuple(Target(name, kind, (home if built == [name] else home / name,)) for name, kind in listed)
    return Manifest(path, path.parent.stem, targets)
