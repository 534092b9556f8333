"""What to do about each way in which Figma fails."""

import re

from ds_figma.export.metadata import Outline
from ds_indexer.errors import DsError

TOO_LARGE = "too large to fit into context"
CODE_CONNECT_QUESTION = "missing code connect mappings"

_QUOTED = 300
_LISTED_CHILDREN = 60
_NAME = 60
_ADVICE = {
    "rate limit|too many requests": (
        "Figma's rate limit is reached (a Dev or Full seat has about 200 calls a day and 10 a minute; other seats 6 a "
        "month). Wait a minute and try once more. If that fails, stop calling Figma, tell the user, and work from the "
        "replies that you have"
    ),
    "no node could be found": (
        "Figma has no such node in its active tab, the only one that it reads. Ask the user to bring the file's tab to "
        "the front in the desktop app, check the id, and call again"
    ),
    "only available if your active tab|only available for design files": (
        "Figma's active tab is not a design file. Ask the user to open the design in the desktop app, and call again"
    ),
    "nothing is selected|no node (?:is )?selected": (
        "nothing is selected in Figma. Ask the user to select a frame, or pass its link as nodeId"
    ),
    "multiple nodes": "several nodes are selected in Figma. Ask the user to select one, or pass its link as nodeId",
    "path for asset writes|dirforassetwrites": (
        "Figma is set to download images into a folder. Ask the user to set the image source to Local server in the "
        "settings of Figma's MCP server, and call again"
    ),
    "invalid (?:tool )?arguments": (
        'Figma refused the arguments. Pass as nodeId the link of a frame, or its id, such as "37:8588"'
    ),
    CODE_CONNECT_QUESTION: (
        "Figma sends a question about Code Connect in place of the design. Ask the user to connect the components or "
        "to turn off Code Connect in the settings of Figma's MCP server, and call again"
    ),
    TOO_LARGE: (
        "this node is too large for Figma to export. Ask the user for the links of its child frames, and call again "
        "for each"
    ),
    "SSE stream failed": "Figma's reply is too large or broke off. Call again for a smaller node",
    "timed out|timeout": "Figma timed out. Call again for a smaller node, such as one child frame at a time",
}
_INDIVISIBLE = (
    "Figma sent no code for this node, and it has no parts to ask for: the layers of an instance cannot be exported "
    "alone. Work from getFigmaScreenshot. Ask the user for the link of its main component, or of a smaller frame"
)
_OTHERWISE = (
    "Figma did not give what was asked for. Ask the user to check that the design is the desktop app's active tab, "
    "that their seat has Dev Mode, and that `url` under [figma] in ds-mcp.toml is right"
)


def refusal(said: str) -> DsError:
    """For a JSON-RPC error, an error result, or a result that is only prose."""
    advice = next((advice for sign, advice in _ADVICE.items() if re.search(sign, said, re.IGNORECASE)), _OTHERWISE)
    return DsError(f'{advice}. Figma said: "{" ".join(said.split())[:_QUOTED]}"')


def unreachable(url: str) -> DsError:
    return DsError(
        f"Figma's desktop MCP server is not reachable at {url}. Ask the user to open the design in the Figma desktop "
        "app, switch to Dev Mode and enable the desktop MCP server, then call again. If it runs elsewhere, set `url` "
        "under [figma] in ds-mcp.toml"
    )


def timed_out(seconds: float) -> DsError:
    return DsError(
        f"Figma timed out: no answer in {seconds:g} seconds. Call again for a smaller node, such as one child frame at "
        "a time, or raise `timeout_seconds` under [figma] in ds-mcp.toml"
    )


def not_offered(tool: str) -> DsError:
    if tool == "get_code_connect_map":
        return DsError(
            "this Figma does not offer Code Connect, which needs an Organization or Enterprise plan. Call "
            "getFigmaDesignContext, which also matches components by the repository's Code Connect files and by name"
        )
    return DsError(f"the server offers no {tool}. Update Figma's desktop app, and check `url` under [figma]")


def too_large(parts: list[Outline]) -> DsError:
    if not parts:
        return DsError(_INDIVISIBLE)
    listed = [
        f'- nodeId="{part.id}": {part.kind} {" ".join(part.name.split())[:_NAME]!r}, {part.width} × {part.height}'
        for part in parts[:_LISTED_CHILDREN]
    ]
    if len(parts) > _LISTED_CHILDREN:
        listed.append(f"- and {len(parts) - _LISTED_CHILDREN} more, for which the user can give links")
    opening = (
        "Figma sent only an outline: this is too large for one reply, or it is a section, a page or several nodes. "
        "Call again for each part that you need:"
    )
    return DsError("\n".join([opening, *listed]))
