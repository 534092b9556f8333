"""Reads files that people edit and that a repository may bring along."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from ds_indexer.config import explain
from ds_indexer.errors import DsError

Model = TypeVar("Model", bound=BaseModel)

MAX_TEXT_BYTES = 1_000_000
"""Of a plan, a guide or the config; a long plan has a fiftieth of it."""
_MAX_RECORD_BYTES = 50_000_000
"""A record lists files, at about 100 bytes each."""


def read_text(file: Path, limit: int = MAX_TEXT_BYTES) -> str:
    with reporting_os_errors():
        if not file.is_file():
            raise DsError(f"{file} is {'not a file' if file.exists() else 'missing'}")
        if file.stat().st_size > limit:
            raise DsError(f"{file} is larger than the limit of {limit:,} bytes")
        try:
            return file.read_text(encoding="utf-8-sig")
        except UnicodeDecodeError:
            raise DsError(f"{file} is not UTF-8; save it as UTF-8") from None


def read_json(file: Path) -> Any:
    try:
        return json.loads(read_text(file, _MAX_RECORD_BYTES))
    except (ValueError, RecursionError) as error:
        raise DsError(f"{file} is not valid JSON: {error}") from None


def json_bytes(data: Any) -> bytes:
    # A file name that is not UTF-8 holds surrogates, whose backslash form is also their JSON escape.
    return f"{json.dumps(data, indent=2, ensure_ascii=False)}\n".encode(errors="backslashreplace")


def validated(model: type[Model], data: Any, file: Path) -> Model:
    try:
        return model.model_validate(data)
    except ValidationError as error:
        raise DsError(f"{file}: {explain(error)}") from None


@contextmanager
def reporting_os_errors() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise DsError(f"{error.filename}: {error.strerror}") from error
