"""Keeps credentials out of the config, and out of what is shown."""

import os
import re

from ds_indexer.errors import DsError

_VARIABLE = re.compile(r"\$\{(\w+)\}")
_SHORTEST_SECRET = 4


def with_variables(text: str, key: str) -> str:
    """Replace each ${NAME} with that environment variable."""

    def value(reference: re.Match[str]) -> str:
        if not os.environ.get(reference[1]):
            raise DsError(f"{key}: the environment variable {reference[1]} is not set")
        return os.environ[reference[1]].strip()

    return _VARIABLE.sub(value, text)


def without_credentials(text: str) -> str:
    """Drop the user and password of every URL."""
    return re.sub(r"(?<=://)[^/\s]*@", "", text)


def scrubbed(message: str, url: str) -> str:
    """A message without anything secret in `url`, as the config spells it: its user, password, query and variables.

    Tools quote a malformed URL in pieces, so each piece of a secret goes too.
    """
    values = [os.environ.get(name, "").strip() for name in _VARIABLE.findall(url)]
    whole = _VARIABLE.sub(lambda reference: os.environ.get(reference[1], "").strip(), url)
    hidden = re.findall(r"://([^@/]*|[^@/]*:[^@]*)@", whole) + re.findall(r"[?&][^=]*=([^&]*)", whole)
    hidden += [value for value in values if "://" not in value]
    pieces = {piece for secret in hidden for piece in (secret, *re.split("[:/]", secret))}
    for piece in sorted(pieces, key=len, reverse=True):
        message = message.replace(piece, "***") if len(piece) >= _SHORTEST_SECRET else message
    return without_credentials(message)
