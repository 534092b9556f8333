"""Says where a reply came from. This is added to a finished page, so that it never moves the ends of the pages."""

import json

from ds_figma.desktop.client import Fetched, Request
from ds_server.replies.markdown import blocks
from ds_server.toolbox import Format


def notice[T](request: Request, fetched: Fetched[T]) -> str:
    said = []
    if fetched.age is not None:
        said.append(f"Cached {fetched.age:.0f} seconds ago; if the design or the tab has changed, pass refresh=true.")
    if fetched.selected:
        said.append(f'This is the selection. For further pages and calls, pass nodeId="{fetched.selected}".')
    if request.target.file_key:
        said.append("Figma reads its active tab whatever file a link names, so check that this is the right frame.")
    return " ".join(said)


def with_notice[T](page: str, format: Format, request: Request, fetched: Fetched[T]) -> str:
    said = notice(request, fetched)
    if format == "markdown":
        return blocks(said, page)
    marks = {"cached": fetched.age is not None} | ({"notice": said} if said else {})
    return json.dumps(json.loads(page) | marks, ensure_ascii=False, separators=(",", ":"))
