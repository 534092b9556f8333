"""Says how old a reply is. This is added to a finished page, so that it never moves the ends of the pages."""

import json

from ds_figma.design import Design
from ds_server.replies.markdown import blocks
from ds_server.toolbox import Format


def cache_notice(age: float | None) -> str:
    if age is None:
        return ""
    return f"Cached {age:.0f} seconds ago. If the design or Figma's active tab has changed, call with refresh=true."


def with_notice(page: str, format: Format, age: float | None, selection: Design | None = None) -> str:
    notice = cache_notice(age)
    if selection and len(selection.roots) == 1 and (node_id := selection.roots[0].id):
        notice = (
            f'This is the selection. In further calls and pages pass nodeId="{node_id}", which spares Figma a call.'
        )
    if not notice or format == "markdown":
        return blocks(notice, page)
    marked = json.loads(page) | {"cached": age is not None, "notice": notice}
    return json.dumps(marked, ensure_ascii=False, separators=(",", ":"))
