"""Reads files that people edit and that a repository may bring along."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ValidationError

from ds_indexer.config import explain
from ds_indexer.errors import DsError
from ds_indexer.state import read_text

MAX_TEXT_BYTES = 2**20
"""Of a plan, a guide or the config; a long plan has a fiftieth of it."""
_MAX_RECORD_BYTES = 50 * 2**20
"""A record lists files, at about 100 bytes each."""


def read_json(file: Path) -> Any:
    try:
        return json.loads(read_text(file, _MAX_RECORD_BYTES))
    except (ValueError, RecursionError) as error:
        raise DsError(f"{file} is not valid JSON: {error}") from None


def json_bytes(data: Any) -> bytes:
    # A file name that is not UTF-8 holds surrogates, whose backslash form is also their JSON escape.
    return f"{json.dumps(data, indent=2, ensure_ascii=False)}\n".encode(errors="backslashreplace")


def validated[Model: BaseModel](model: type[Model], data: Any, file: Path) -> Model:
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
