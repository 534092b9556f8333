"""Lets a model answer one prompt with the server's tools, and notes what it calls."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

import msgspec
import openai
from mcp import Client
from mcp.types import TextContent

from ds_eval.scenarios.rules import Call
from ds_indexer.describe.endpoint import first_message

MAX_TURNS = 8
"""The order of work has five steps, and a model may need to correct a call."""
_MAX_REPLY_TOKENS = 4000
"""Leaves a reasoning model room to think before it calls."""
_ROLE = "You are a coding agent in the user's repository. Use your tools where they help, without asking first."
_NOT_RUN = "This call was noted, but is not run in a rehearsal. Go on as if it had succeeded."


class _Function(msgspec.Struct):
    name: str
    arguments: str


class _ToolCall(msgspec.Struct):
    id: str
    function: _Function


class _Message(msgspec.Struct):
    tool_calls: list[_ToolCall] | None = None


@dataclass(frozen=True, slots=True)
class Rehearsal:
    llm: openai.AsyncOpenAI
    model: str
    instructions: str
    tools: list[Any]
    """As the endpoint takes them."""
    server: Client
    runnable: Collection[str]
    """The tools that really run. The others would spend Figma's quota or write files."""

    async def calls_for(self, prompt: str) -> list[Call]:
        calls: list[Call] = []
        messages: list[Any] = [
            {"role": "system", "content": f"{_ROLE}\n\n{self.instructions}"},
            {"role": "user", "content": prompt},
        ]
        for _ in range(MAX_TURNS):
            response = await self.llm.chat.completions.with_raw_response.create(
                model=self.model, messages=messages, tools=self.tools, max_completion_tokens=_MAX_REPLY_TOKENS
            )
            sent = first_message(response.text, dict[str, Any])
            if not (wanted := msgspec.convert(sent, _Message).tool_calls):
                break
            messages.append(sent)  # Whole, as some endpoints need their own fields back.
            for each in wanted:
                call, result = await self._run(each.function)
                calls.append(call)
                messages.append({"role": "tool", "tool_call_id": each.id, "content": result})
        return calls

    async def _run(self, function: _Function) -> tuple[Call, str]:
        try:
            call = Call(function.name, msgspec.json.decode(function.arguments or "{}", type=dict[str, Any]))
        except msgspec.DecodeError as error:
            return Call(function.name, {}), f"The arguments are not a JSON object: {error}"
        if call.tool not in self.runnable and any(tool["function"]["name"] == call.tool for tool in self.tools):
            return call, _NOT_RUN
        result = await self.server.call_tool(call.tool, call.arguments)
        return call, "\n".join(block.text for block in result.content if isinstance(block, TextContent))
