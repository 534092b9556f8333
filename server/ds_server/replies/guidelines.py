"""The reply of getGuidelines."""

from typing import Any

from ds_catalog.guidelines import Guidelines
from ds_server.replies import Reply
from ds_server.replies.markdown import blocks, lines


def guidelines_reply(found: Guidelines) -> Reply:
    def markdown() -> str:
        problems = [f"Left out: {problem}." for problem in found.problems]
        if found.pages:
            pages = (f"- {title} ({file})" for file, title in found.pages.items())
            return blocks(*problems, lines(f"# Guidelines of {found.project.key}", *pages))
        if not found.sections:
            nothing = f"{found.project.key} has no guidelines. Its maintainers can set `guidelines` in ds-mcp.toml."
            return blocks(*problems) or nothing
        return blocks(
            *problems,
            "" if found.confident else "No section clearly covers this. Nearest:",
            *(f"## {' > '.join(s.headings)}\n({s.file}:{s.line})\n\n{s.text}" for s in found.sections),
        )

    def data() -> dict[str, Any]:
        return {
            "project": found.project.key,
            "confident": found.confident,
            "sections": [
                {"title": s.headings[-1], "headings": s.headings, "text": s.text, "file": s.file, "line": s.line}
                for s in found.sections
            ],
            "pages": [{"title": title, "file": file} for file, title in found.pages.items()],
            "problems": found.problems,
        }

    return Reply(markdown, data, "Next: getGuidelines with a title, a file or a question." if found.pages else "")
