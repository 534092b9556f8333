"""The replies of guide list and guide read."""

from collections.abc import Sequence
from typing import Any

from ds_server.replies import Reply
from ds_server.replies.markdown import blocks, code, lines
from ds_workflow.guidelines import Pages
from ds_workflow.guides import Guide


def guides_reply(guides: Sequence[Guide], indexed: Pages) -> Reply:
    groups = {
        "team": {guide.topic: guide.summary for guide in guides if guide.is_listed},
        "design system": {page.topic: page.title for page in indexed.pages},
    }
    has_any = any(groups.values())

    def markdown() -> str:
        return blocks(
            "Ask the user which of these to read; do not choose for them."
            if has_any
            else "There are no guides. Markdown files in .aidflow/guides/ become guides.",
            *(f"Left out: {problem}." for problem in indexed.problems),
            *(
                lines(f"Guides of the {source}:", *(f"- {code(topic)}: {about}" for topic, about in topics.items()))
                for source, topics in groups.items()
                if topics
            ),
        )

    def data() -> dict[str, Any]:
        listed = [
            {"topic": topic, "summary": about, "source": source}
            for source, topics in groups.items()
            for topic, about in topics.items()
        ]
        return {"guides": listed, "problems": indexed.problems}

    return Reply(markdown, data, 'Next: guide(action="read", topic=…) with their choice.' * has_any)


def guide_reply(topic: str, text: str) -> Reply:
    return Reply(lambda: blocks(f"Guide {code(topic)}:", text.strip()), lambda: {"topic": topic, "text": text})
