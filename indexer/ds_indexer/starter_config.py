"""The commented ds-mcp.toml that `init` writes."""

import json
from collections.abc import Sequence

from ds_indexer.discovery import FoundLibrary

_HEAD = """\
# What ds-mcp indexes and serves. Paths are relative to this file.

# More tools: "figma" for Figma's MCP server, "bridge" for its Agent Kit plugin, "workflow" for work sessions.
# toolsets = ["figma"]
"""
_PROJECT_OPTIONS = """\
# In place of a folder: git = "URL" with ref = "main", or package = "@acme/ui" for an installed one.
# description = "Components for the web shop"
# include = ["components/**"]
# exclude = ["**/legacy/**"]
# guidelines = ["docs", "https://design.example.com/llms.txt"]
# tokens = ["tokens/*.json"]
# icons = ["assets/icons"]
# import_from = "@acme/ui"
# aliases = { Sheet = ["tray", "side panel"] }
"""
_TAIL = """
[embedding]
# "default" is small and reads English. "multilingual", or any sentence-transformers name, needs ds-mcp[models].
model = "{model}"

[describe]
# "template" keeps everything on this machine. "llm" sends each component's source to the endpoint below.
method = "template"
# model = "the endpoint's name for its model"
# base_url = "http://localhost:11434/v1"
# api_key_env = "LLM_API_KEY"
"""


def starter_config(libraries: Sequence[FoundLibrary]) -> str:
    first, *others = map(_table, libraries)
    unset = [line for line in _PROJECT_OPTIONS.splitlines(True) if line.split()[1] not in libraries[0].settings]
    model = "default" if all(library.in_english for library in libraries) else "multilingual"
    return "".join([_HEAD, first, *unset, *others, _TAIL.format(model=model)])


def _table(library: FoundLibrary) -> str:
    settings = {"id": library.id, **library.settings}
    lines = (f"{key} = {json.dumps(value, ensure_ascii=False)}\n" for key, value in settings.items())
    return "\n[[projects]]\n" + "".join(lines)
