"""Saves the plugin's images inside the workspace, and over nothing but other images."""

import re
import uuid
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import msgspec

from ds_indexer.errors import DsError

ImageFormat = Literal["PNG", "JPG", "SVG", "PDF"]

_SUFFIXES: dict[str, ImageFormat] = {".png": "PNG", ".jpg": "JPG", ".jpeg": "JPG", ".svg": "SVG", ".pdf": "PDF"}
_OPENINGS = {
    "PNG": re.compile(rb"\x89PNG\r\n\x1a\n"),
    "JPG": re.compile(rb"\xff\xd8\xff"),
    "SVG": re.compile(rb"(?:\xef\xbb\xbf)?\s*(?:<[?!].*)?<svg\b", re.DOTALL),
    "PDF": re.compile(rb"%PDF-"),
}
_OPENING_BYTES = 1024
_MAX_NAME_CHARACTERS = 30
"""For a name and for an id: at four bytes a character, both fit the 255 that a file's name may have."""
_STATE_FOLDERS = {".git", ".ds-mcp"}


class Image(msgspec.Struct, frozen=True, rename="camel"):
    node_id: str
    data: bytes
    node_name: str = ""


@dataclass(frozen=True, slots=True)
class Destination:
    workspace: Path
    path: Path
    format: ImageFormat
    is_file: bool


@dataclass(frozen=True, slots=True)
class Saved:
    node_id: str
    path: str
    """From the workspace."""
    size: int
    replaced: bool


def is_image(data: bytes, format: ImageFormat) -> bool:
    return bool(_OPENINGS[format].match(data[:_OPENING_BYTES]))


def destination(workspace: Path, path: str, format: ImageFormat | None) -> Destination:
    """A path that ends like an image is a file, and any other a folder."""
    workspace = workspace.resolve()
    try:
        target = (workspace / Path(path.replace("\\", "/")).expanduser()).resolve()
    except (OSError, RuntimeError, ValueError) as error:
        raise DsError(f"cannot save to {path!r}: {error}") from None
    if not target.is_relative_to(workspace) or _STATE_FOLDERS & {
        p.lower() for p in target.relative_to(workspace).parts
    }:
        raise DsError(f'"{path}" leads outside the workspace\'s own files; give a path inside {workspace}')
    named = _SUFFIXES.get(target.suffix.lower()) if target != workspace else None
    if named and format not in (None, named):
        raise DsError(f'"{path}" names a {named} file, but imageFormat is {format}')
    return Destination(workspace, target, named or format or "PNG", is_file=bool(named))


def save(images: Sequence[Image], to: Destination) -> list[Saved]:
    """Checks every file before it writes any."""
    if to.is_file and len(images) != 1:
        raise DsError(f"path names one file, but there are {len(images)} images; give a folder")
    files = [to.path] if to.is_file else _files(images, to)
    try:
        saved = [
            Saved(image.node_id, file.relative_to(to.workspace).as_posix(), len(image.data), _replaces(file, to.format))
            for image, file in zip(images, files, strict=True)
        ]
        for image, file in zip(images, files, strict=True):
            _write(file, image.data)
    except OSError as error:
        raise DsError(f"cannot write {error.filename or to.path}: {error.strerror}") from None
    return saved


def _files(images: Sequence[Image], to: Destination) -> list[Path]:
    stems: dict[str, None] = {}
    for image in images:
        # The end of an id is what tells apart the layers of one instance.
        name, node_id = _words(image.node_name)[:_MAX_NAME_CHARACTERS], _words(image.node_id)[-_MAX_NAME_CHARACTERS:]
        stem = f"{name}-{node_id}".strip("-") or "node"
        stems[f"{stem}_{len(stems)}" if stem in stems else stem] = None
    return [to.path / f"{stem}.{to.format.lower()}" for stem in stems]


def _words(text: str) -> str:
    return "-".join(re.findall(r"[^\W_]+", text.lower()))


def _replaces(file: Path, format: ImageFormat) -> bool:
    if not file.is_symlink():
        if not file.exists():
            return False
        if file.is_file():
            with file.open("rb") as stream:
                if is_image(stream.read(_OPENING_BYTES), format):
                    return True
    raise DsError(f"{file} exists and is not a {format} image, so nothing was saved; give another path")


def _write(file: Path, data: bytes) -> None:
    """The draft's name cannot be foreseen, so no link in a cloned repository can lead it elsewhere."""
    file.parent.mkdir(parents=True, exist_ok=True)
    draft = file.with_name(f".{uuid.uuid4().hex}")
    try:
        draft.write_bytes(data)
        draft.replace(file)
    finally:
        draft.unlink(missing_ok=True)
