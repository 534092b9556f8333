"""Reads the JSON files of a project."""

import json
from pathlib import Path
from typing import Any

import pyjson5

from ds_parsers.tree import SourceTree


def decode_json(text: str, *, comments: bool = False) -> Any:
    """Raises ValueError. With `comments`, it also takes bare keys and trailing commas."""
    try:
        document = _decoded(text, comments)
        if "\\ud" not in text.lower():
            return document
        # JSON may escape half of a surrogate pair, which UTF-8 cannot store.
        halves = json.dumps(document, ensure_ascii=False).encode("utf-16", "surrogatepass")
        return json.loads(halves.decode("utf-16", "replace"))
    except RecursionError:
        raise ValueError("nested too deeply") from None


def read_json_object(tree: SourceTree, path: Path, *, comments: bool = False) -> dict[str, Any]:
    """Empty if the file holds anything else, with the reason recorded."""
    text = tree.read(path)
    try:
        document = decode_json(text, comments=comments) if text else {}
    except ValueError as error:
        tree.skip(path, f"is not valid JSON: {error}")
        return {}
    if not isinstance(document, dict):
        tree.skip(path, "is not a JSON object")
        return {}
    return document


def _decoded(text: str, comments: bool) -> Any:
    try:
        return json.loads(text)
    except json.JSONDecodeError as strict_error:
        if not comments:
            raise
        try:
            return pyjson5.loads(text)
        except pyjson5.Json5Exception:
            raise strict_error from None  # which gives the line
