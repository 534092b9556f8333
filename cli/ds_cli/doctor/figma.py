"""Whether the toolsets that are turned on can reach Figma."""

from collections.abc import Iterator

import anyio

from ds_cli.doctor.diagnosis import Diagnosis, explained
from ds_indexer.config import Config
from ds_indexer.errors import DsError
from ds_indexer.tables.figma import FigmaConfig

_PATIENCE_SECONDS = 5.0
_OPEN_FIGMA = (
    "open a design in Figma's desktop app, switch to Dev Mode and enable the desktop MCP server; "
    "if it runs elsewhere, set `url` under [figma]"
)


def check_figma(config: Config) -> Iterator[Diagnosis]:
    if "figma" in config.settings.toolsets:
        yield _desktop(config.settings.figma)
    if "bridge" in config.settings.toolsets:
        yield _bridge()


def _desktop(settings: FigmaConfig) -> Diagnosis:
    from ds_figma.desktop.asking import DESIGN
    from ds_figma.desktop.session import offered_tools

    brief = settings.model_copy(update={"timeout_seconds": min(settings.timeout_seconds, _PATIENCE_SECONDS)})
    try:
        tools = anyio.run(offered_tools, brief)
    except DsError as error:
        # The rest of the message is advice for an agent.
        return Diagnosis("problem", "figma", str(error).partition(". ")[0], _OPEN_FIGMA)
    if DESIGN not in tools:
        return Diagnosis("problem", "figma", f"the server offers no {DESIGN}", _OPEN_FIGMA)
    return Diagnosis("ok", "figma", "the desktop MCP server answers")


def _bridge() -> Diagnosis:
    from ds_figma.bridge.follower import bridge_state, held_by_stranger
    from ds_figma.bridge.port import bridge_port

    try:
        port = bridge_port()
    except DsError as error:
        return explained("bridge", error, "correct the variable")
    state = anyio.run(bridge_state, port)
    if state.holder == "nobody":
        return Diagnosis("ok", "bridge", f"port {port} is free, and `ds-mcp serve` will take it")
    if state.holder == "stranger":
        cause, _, fix = held_by_stranger(port).partition(". ")
        return Diagnosis("problem", "bridge", cause, fix)
    if not state.files:
        fix = "run the Figma Agent Kit plugin in the file, and leave its window open"
        return Diagnosis("problem", "bridge", f"a bridge listens on port {port}, and no plugin is connected", fix)
    return Diagnosis("ok", "bridge", f"the plugin is open in {', '.join(file.name for file in state.files)}")
