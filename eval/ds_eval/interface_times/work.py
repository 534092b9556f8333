"""What is timed: one use of each command, tool and page."""

from dataclasses import dataclass
from itertools import cycle

from ds_catalog.project import Project
from ds_eval.figma_frames import Frame, make_frame

NODES = 500
LLM_CONFIG = "llm.toml"
CASES_FILE = "cases.jsonl"
NEED = "let the user pick one of three delivery options"
_CHECKED_LINES = 500

Call = tuple[str, dict[str, object]]


@dataclass(frozen=True, slots=True)
class Inputs:
    component: str
    code: str
    code_file: str
    frame: Frame


def inputs_for(project: Project, component: str) -> Inputs:
    return Inputs(component, _code(project), f"Screen{project.platform.suffixes[0]}", make_frame(project, NODES, 5))


def commands(inputs: Inputs) -> dict[str, list[str]]:
    return {
        "--help": ["--help"],
        "index, no change": ["index"],
        "describe --dry-run": ["describe", "--dry-run", "--config", LLM_CONFIG],
        "search": ["search", NEED],
        "show": ["show", inputs.component],
        "theme": ["theme", "15px"],
        "export": ["export"],
        "check": ["check", inputs.code_file],
        "usage": ["usage"],
        "eval": ["eval", CASES_FILE],
        "doctor": ["doctor"],
        "token create": ["token", "create", "timing", "--all-projects"],
        "token list": ["token", "list"],
        "token revoke": ["token", "revoke", "timing"],
    }


def calls(inputs: Inputs) -> list[Call]:
    """In an order that can be repeated."""
    node: dict[str, object] = {"nodeId": "1:2", "refresh": True}
    return [
        ("searchComponents", {"query": NEED}),
        ("getComponent", {"ids": [inputs.component]}),
        ("getTheme", {"query": "error text"}),
        ("searchIcons", {"query": "delete"}),
        ("getGuidelines", {"query": "when to use a dialog"}),
        ("getProject", {}),
        ("checkCode", {"code": inputs.code}),
        ("getFigmaImplementationContext", node),
        ("getFigmaDesignContext", node),
        ("getFigmaScreenshot", node),
        ("getFigmaCodeConnect", node),
        ("mapFigmaVariables", {"variables": inputs.frame.variables}),
        ("getFigmaInspection", {}),
        ("getFigmaPluginContext", {"nodeId": "1:2"}),
        ("listFigmaFiles", {}),
        ("readFigmaFile", {"request": "get_node", "nodeIds": ["1:2"]}),
        ("viewFigmaNodes", {"nodeIds": ["1:2"]}),
        ("saveFigmaScreenshots", {"nodeIds": ["1:2"]}),
        ("editFigmaFile", {"request": "set_selection", "nodeIds": ["1:2"]}),
        ("init", {"force": True}),
        ("select_service", {}),
        ("session", {"action": "create", "name": "checkout"}),
        ("plan", {"action": "create", "needs": f"{NEED}; a text field; a main button"}),
        ("guide", {}),
        ("session", {"action": "list"}),
        ("session", {"action": "complete", "force": True}),
    ]


def pages(inputs: Inputs) -> dict[str, dict[str, str]]:
    plain = ("/components", "/tokens", "/icons", "/guidelines", "/health", "/usage")
    return {"/": {"q": NEED}, "/component": {"id": inputs.component}} | {path: {} for path in plain}


def _code(project: Project) -> str:
    """A long file that is dense with uses of the library: its own examples and sources, end to end."""
    components = [entry.component for entry in project.components.rows]
    pieces = [example.code for component in components for example in component.examples[:1]]
    lines: list[str] = []
    for piece in cycle([*pieces, *(component.source for component in components)]):
        if len(lines) >= _CHECKED_LINES:
            break
        lines += piece.split("\n")
    return "\n".join(lines)
