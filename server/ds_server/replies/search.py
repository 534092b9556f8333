"""The reply of searchComponents."""

from collections.abc import Sequence
from typing import Any

from ds_catalog.search.results import Answer, Hit
from ds_server.replies import Reply
from ds_server.replies.markdown import blocks, code, lines, shortened

_ASK_IN_ENGLISH = "The search model reads English only. Ask again in English."
_NO_MATCH = "No confident match: this design system may have no such component. Do not invent one."


def search_reply(answers: Sequence[Answer], several_projects: bool) -> Reply:
    def markdown() -> str:
        return blocks(*(_answer(answer, len(answers) > 1, several_projects) for answer in answers))

    def data() -> dict[str, Any]:
        return {
            "confident": all(answer.confident for answer in answers),
            "results": [_result(hit, answer) for answer in answers for hit in answer.hits],
            "needs": [{"need": a.need, "confident": a.confident, "note": _note(a)} for a in answers],
        }

    found = any(answer.hits for answer in answers)
    return Reply(markdown, data, "Next: getComponent(ids=[…]) with all that you will use." if found else "")


def _note(answer: Answer) -> str:
    return "" if answer.confident else _NO_MATCH if answer.readable else _ASK_IN_ENGLISH


def _answer(answer: Answer, titled: bool, several_projects: bool) -> str:
    note = _note(answer)
    return lines(
        f"## {shortened(answer.need, 80)}" if titled else "",
        f"{note} Nearest:" if note and answer.hits else note,
        *(_line(hit, several_projects) for hit in answer.hits),
    )


def _line(hit: Hit, several_projects: bool) -> str:
    entry, project = hit.found.entry, hit.found.project
    component = entry.component
    needs_id = several_projects or not hit.found.id.endswith(f":{component.name}")
    labels = [
        code(hit.found.id) if needs_id else "",
        project.platform.title if several_projects else "",
        component.kind if component.kind != "component" else "",
        "deprecated" if component.deprecated is not None else "",
    ]
    label = f" ({', '.join(filter(None, labels))})" if any(labels) else ""
    import_line = code(component.import_line) if component.import_line else ""
    return " ".join(filter(None, (f"- **{component.name}**{label}:", entry.summary, import_line)))


def _result(hit: Hit, answer: Answer) -> dict[str, Any]:
    component = hit.found.entry.component
    return {
        "id": hit.found.id,
        "name": component.name,
        "summary": hit.found.entry.summary,
        "import": component.import_line,
        "score": round(hit.score, 3),
        "project": hit.found.project.key,
        "platform": component.platform,
        "need": answer.need,
    } | ({} if component.deprecated is None else {"deprecated": component.deprecated})
