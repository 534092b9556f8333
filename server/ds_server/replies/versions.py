"""The reply of getProject when it compares two versions."""

from dataclasses import asdict

from ds_catalog.versions import Difference, VersionChanges
from ds_server.replies import Reply
from ds_server.replies.markdown import blocks, lines


def versions_reply(changes: VersionChanges) -> Reply:
    def markdown() -> str:
        sections = {
            "Components": _facts(changes.components),
            "Props": [f"{name}: {'. '.join(_facts(difference))}" for name, difference in changes.props.items()],
            "Tokens": _facts(changes.tokens),
            "Icons": _facts(changes.icons),
        }
        listed = [lines(f"## {title}", *(f"- {fact}" for fact in facts)) for title, facts in sections.items() if facts]
        return blocks(f"# From {changes.old} to {changes.new}", *listed or ["The API and the tokens are the same."])

    return Reply(markdown, lambda: asdict(changes))


def _facts(difference: Difference) -> list[str]:
    """What breaks code comes first."""
    groups = {
        "Removed": difference.removed,
        "Renamed": [f"{old} → {new}" for old, new in difference.renamed.items()],
        "Changed": [f"{name} ({how})" for name, how in difference.changed.items()],
        "Deprecated": [
            f"{name} ({' '.join(why.split())})" if why else name for name, why in difference.deprecated.items()
        ],
        "Added": difference.added,
    }
    return [f"{title}: {', '.join(items)}" for title, items in groups.items() if items]
