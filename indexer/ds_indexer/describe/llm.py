"""Asks an OpenAI-compatible endpoint what components are for."""

from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from threading import Event

import msgspec
import openai

from ds_indexer.config import DescribeConfig
from ds_indexer.describe.endpoint import cause_of, client_options, first_message, is_hopeless
from ds_indexer.describe.prompt import INSTRUCTIONS, MAX_REPLY_TOKENS, question, read_reply, reply_schema
from ds_indexer.entry import Account
from ds_parsers.model import Component


def ask(settings: DescribeConfig, components: Sequence[Component]) -> Iterator[tuple[Component, Account | str]]:
    """Yield each component's account, or why there is none, as replies arrive."""
    client = openai.OpenAI(**client_options(settings))
    hopeless = Event()

    def ask_one(component: Component) -> tuple[Component, Account | str]:
        if hopeless.is_set():
            return component, "not asked, as the endpoint refused an earlier request or could not be reached"
        try:
            return component, read_reply(_complete(client, settings.model, component), component)
        except openai.OpenAIError as error:
            if is_hopeless(error):
                hopeless.set()
            return component, cause_of(error, client.api_key)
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
    return first_message(response.text, _Message).content
