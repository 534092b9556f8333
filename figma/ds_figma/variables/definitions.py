"""Reads the flat object that get_variable_defs returns."""

import json
from collections.abc import Mapping

from ds_indexer.errors import DsError


def read_definitions(variables: str | Mapping[str, object]) -> dict[str, str]:
    try:
        read = json.loads(variables) if isinstance(variables, str) else variables
    except json.JSONDecodeError as error:
        raise DsError(f"variables is not JSON: {error}") from None
    return {name: str(value) for name, value in read.items()}
