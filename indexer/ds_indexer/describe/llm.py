"""Asks an OpenAI-compatible endpoint what components are for."""

import os
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from threading import Event

import msgspec
import openai

from ds_indexer.config import DescribeConfig
from ds_indexer.describe.prompt import INSTRUCTIONS, MAX_REPLY_TOKENS, question, read_reply, reply_schema
from ds_indexer.entry import Account
from ds_indexer.errors import DsError
from ds_parsers.model import Component

_OPENAI_URL = "https://api.openai.com/v1"
_RETRIES = 4
"""The client backs off between them, and waits as long as a Retry-After header says."""
_TIMEOUT_SECONDS = 180
_HOPELESS = (openai.AuthenticationError, openai.PermissionDeniedError, openai.NotFoundError, openai.APIConnectionError)


def api_key(settings: DescribeConfig) -> str:
    """OPENAI_API_KEY goes to another endpoint only if the config names it."""
    variable = settings.api_key_env or (None if settings.base_url else "OPENAI_API_KEY")
    if variable is None:
        return "unused"
    if not (key := os.environ.get(variable)):
        raise DsError(f"describe: the environment variable {variable} holds no API key")
    return key


def ask(settings: DescribeConfig, components: Sequence[Component]) -> Iterator[tuple[Component, Account | str]]:
    """Yield each component's account, or why there is none, as replies arrive."""
    key = api_key(settings)
    client = openai.OpenAI(
        api_key=key, base_url=settings.base_url or _OPENAI_URL, max_retries=_RETRIES, timeout=_TIMEOUT_SECONDS
    )
    hopeless = Event()

    def ask_one(component: Component) -> tuple[Component, Account | str]:
        if hopeless.is_set():
            return component, "not asked, as the endpoint refused an earlier request or could not be reached"
        try:
            return component, read_reply(_complete(client, settings.model, component), component)
        except openai.OpenAIError as error:
            if isinstance(error, _HOPELESS) and not isinstance(error, openai.APITimeoutError):
                hopeless.set()
            return component, " ".join(str(error).replace(key, "[key]").split())[:200]
        except (msgspec.DecodeError, ValueError) as error:
            return component, f"the reply was not the JSON asked for: {error}"

    pool = ThreadPoolExecutor(settings.concurrency)
    try:
        for future in as_completed([pool.submit(ask_one, component) for component in components]):
            yield future.result()
    finally:
        pool.shutdown(cancel_futures=True)
        client.close()


class _Message(msgspec.Struct):
    content: str


class _Choice(msgspec.Struct):
    message: _Message


class _Completion(msgspec.Struct):
    """The client does not validate replies, and a proxy may answer 200 with anything."""

    choices: list[_Choice]


def _complete(client: openai.OpenAI, model: str, component: Component) -> str:
    response = client.chat.completions.with_raw_response.create(
        model=model,
        messages=[{"role": "system", "content": INSTRUCTIONS}, {"role": "user", "content": question(component)}],
        response_format={
            "type": "json_schema",
            "json_schema": {"name": "component", "schema": reply_schema(component)},
        },
        max_completion_tokens=MAX_REPLY_TOKENS,
    )
    return "".join(choice.message.content for choice in msgspec.json.decode(response.text, type=_Completion).choices)
