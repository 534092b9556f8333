"""What the tools say, as Markdown and as JSON. The command line prints the same replies."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal

from ds_server.usage.calls import Observation

Include = Literal["source", "examples", "props"]


@dataclass(frozen=True, slots=True)
class Reply:
    markdown: Callable[[], str]
    data: Callable[[], dict[str, Any]]
    next_call: str = ""
    """For an agent: what to call next."""
    seen: Callable[[], Observation] | None = None
    """For the record of usage."""
