"""Reaching an OpenAI-compatible endpoint, and telling why that failed."""

import os
from typing import Annotated, Any

import msgspec
import openai

from ds_indexer.config import DescribeConfig
from ds_indexer.errors import DsError

_OPENAI_URL = "https://api.openai.com/v1"
_RETRIES = 4
"""The client backs off between them, and waits as long as a Retry-After header says."""
_TIMEOUT_SECONDS = 180
_HOPELESS = (openai.AuthenticationError, openai.PermissionDeniedError, openai.NotFoundError, openai.APIConnectionError)


class _Choice(msgspec.Struct):
    message: msgspec.Raw


class _Completion(msgspec.Struct):
    choices: Annotated[list[_Choice], msgspec.Meta(min_length=1)]


def first_message[T](completion: str, shape: type[T]) -> T:
    """The client does not validate replies, and a proxy may answer 200 with anything."""
    return msgspec.json.decode(msgspec.json.decode(completion, type=_Completion).choices[0].message, type=shape)


def client_options(settings: DescribeConfig) -> dict[str, Any]:
    return {
        "api_key": api_key(settings),
        "base_url": settings.base_url or _OPENAI_URL,
        "max_retries": _RETRIES,
        "timeout": _TIMEOUT_SECONDS,
    }


def api_key(settings: DescribeConfig) -> str:
    """OPENAI_API_KEY goes to another endpoint only if it is named."""
    variable = settings.api_key_env or (None if settings.base_url else "OPENAI_API_KEY")
    if variable is None:
        return "unused"
    if not (key := os.environ.get(variable)):
        raise DsError(f"the environment variable {variable} holds no API key for the LLM")
    return key


def is_hopeless(error: openai.OpenAIError) -> bool:
    """Whether every other request would fail the same way."""
    return isinstance(error, _HOPELESS) and not isinstance(error, openai.APITimeoutError)


def cause_of(error: openai.OpenAIError, key: str) -> str:
    return " ".join(str(error).replace(key, "[key]").split())[:200]
