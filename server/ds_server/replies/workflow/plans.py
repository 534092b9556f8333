"""The replies of plan create and plan get."""

import re
from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from ds_server.replies import Reply
from ds_server.replies.markdown import blocks, code, fenced, imports, lines
from ds_server.replies.search import search_reply
from ds_server.replies.theme import theme_reply
from ds_server.replies.workflow.parts import path, required_text, spec_text
from ds_workflow.checklist import Plan
from ds_workflow.guides import Guide
from ds_workflow.kit import Kit
from ds_workflow.sessions import PLAN, Session

_RESEARCH = "Let the AI research it"
_ROUNDS = {
    "intent": ("What is this for, and who will use it?", "How will we know that it works?"),
    "scope": (
        "What is left out of this task?",
        "Which data, services or other screens does it depend on, and what must not change?",
    ),
    "details": (
        "What is shown while loading, when empty and after a failure?",
        "What do small screens, dark mode, keyboards and screen readers call for?",
        "Which tests are wanted?",
    ),
}
_SECTIONS = """\
## Background
{why the task exists}

## Objective
{what will be true when it is done}

## Requirements
- {something that can be tested}

## Out of Scope
- {what is left out}

## Technical Approach
{the files to change, and the decisions that SPEC.md does not already make}

## Implementation Items
- [ ] {one step of the work}

## Acceptance Criteria
- [ ] {one thing to verify}

## Notes
{assumptions and open questions}"""


def planning_reply(session: Session, kit: Kit | str, guessed_needs: str, guides: Sequence[Guide]) -> Reply:
    """`kit` is the reason why there is none, if there is none."""
    file = session.folder / PLAN

    def markdown() -> str:
        return blocks(
            f"# Planning {session.name}",
            _kit_text(kit, guessed_needs),
            "## Ask the user",
            spec_text(session.workspace),
            "Ask in three rounds, and wait for the answers to each. Offer choices, and skip what is already known. "
            f'When the user picks "{_RESEARCH}", look in the code, the guidelines and the web, and put your '
            "recommendation to them.",
            *(
                lines(f"Round {number}, {title}:", *(f"- {each}" for each in questions), f'- Choice: "{_RESEARCH}"')
                for number, (title, questions) in enumerate(_ROUNDS.items(), 1)
            ),
            "## Write the plan",
            "Read the code that the task touches. Then fill this in, with only what is true of this one task. Each "
            "box must be ticked before the session can be completed.",
            fenced(_template(kit), "markdown"),
            required_text(guides),
        )

    def data() -> dict[str, Any]:
        found = {"problem": kit} if isinstance(kit, str) else _kit_data(kit)
        rounds = [{"title": title, "questions": each, "choice": _RESEARCH} for title, each in _ROUNDS.items()]
        rest = {"rounds": rounds, "template": _template(kit), "guides": required_text(guides)}
        return {"session": session.name, "file": str(file)} | found | rest

    return Reply(markdown, data, f"Next: write it to {path(file)}, and have the user approve it before you build.")


def plan_reply(session: Session, plan: Plan) -> Reply:
    file, done = session.folder / PLAN, len(plan.items) - len(plan.remaining)
    return Reply(
        lambda: blocks(
            f"Plan of {code(session.name)}: {done}/{len(plan.items)} done, in {path(file)}", plan.text.strip()
        ),
        lambda: {"session": session.name, "file": str(file), "items": [*map(asdict, plan.items)], "text": plan.text},
        f"Next item, on line {plan.next_item.line}: {plan.next_item.text}" if plan.next_item else "",
    )


def _kit_text(kit: Kit | str, guessed_needs: str) -> str:
    if isinstance(kit, str):
        return f"No components or tokens could be looked up: {kit}. Settle that, and call plan again for them."
    return blocks(
        f"## Components of {kit.project.key} ({kit.project.platform.title})",
        guessed_needs
        and f'These are for "{guessed_needs}", from the session\'s name. Once the user has said what the screen must '
        "show or do, call plan again with `needs`.",
        _demoted(search_reply(kit.answers, several_projects=False).markdown()),
        blocks("## Tokens for these needs", theme_reply(kit.tokens).markdown()) if kit.tokens.matches else "",
        _demoted(theme_reply(kit.theme).markdown()),
        "getComponent gives a component's props, and getTheme the token for a purpose.",
    )


def _demoted(markdown: str) -> str:
    return re.sub(r"(?m)^#(?=#* )", "##", markdown)


def _kit_data(kit: Kit) -> dict[str, Any]:
    components = search_reply(kit.answers, several_projects=False).data()
    tokens = theme_reply(kit.tokens).data()["tokens"]
    return {
        "project": kit.project.key,
        "needs": components["needs"],
        "components": components["results"],
        "tokens": tokens,
        "token_categories": {name: len(each) for name, each in kit.theme.categories.items()},
    }


def _template(kit: Kit | str) -> str:
    """It opens with the design system, so that a later conversation finds the names in plan.md."""
    if isinstance(kit, str):
        return blocks("# {title}", "## Design System\n- {need}: {component and import}", _SECTIONS)
    needs = []
    for answer in kit.answers:
        component = answer.hits[0].found.entry.component if answer.confident and answer.hits else None
        choice = (
            f"{code(component.name)}, {imports(component.import_line)}" if component else "{what to compose it from}"
        )
        needs.append(f"- {answer.need}: {choice}")
    tokens = ", ".join(code(match.token.expression) for match in kit.tokens.matches)
    opening = lines(
        "## Design System", f"Project: {code(kit.project.key)}", *needs, f"- Tokens: {tokens or '{those to use}'}"
    )
    return blocks("# {title}", opening, _SECTIONS)
