"""Keeps credentials out of the config, and out of what is shown."""

import os
import re

from ds_indexer.errors import DsError


def with_variables(text: str, key: str) -> str:
    """Replace each ${NAME} with that environment variable."""

    def value(reference: re.Match[str]) -> str:
        if not os.environ.get(reference[1]):
            raise DsError(f"{key}: the environment variable {reference[1]} is not set")
        return os.environ[reference[1]].strip()

    return re.sub(r"\$\{(\w+)\}", value, text)


def without_credentials(text: str) -> str:
    """Drop the user and password of every URL."""
    return re.sub(r"(?<=://)[^/\s]*@", "", text)
