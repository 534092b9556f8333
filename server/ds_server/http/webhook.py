"""Reads GitHub's and GitLab's push events."""

import hashlib
import hmac
import re
from collections.abc import Mapping, Sequence
from urllib.parse import parse_qs

import msgspec
from starlette.exceptions import HTTPException

from ds_indexer.config import ProjectConfig
from ds_indexer.errors import DsError
from ds_indexer.secrets import with_variables

MAX_EVENT_BYTES = 25 * 1024 * 1024
"""The most that GitHub sends."""
_PUSHES = ("push", "Push Hook", "Tag Push Hook")


class _Repository(msgspec.Struct):
    """GitHub's `repository`, or GitLab's `project`."""

    clone_url: str | None = None
    ssh_url: str | None = None
    git_http_url: str | None = None
    git_ssh_url: str | None = None
    default_branch: str | None = None


class _Push(msgspec.Struct):
    ref: str
    after: str = "unknown"
    repository: _Repository = msgspec.field(default_factory=_Repository)
    project: _Repository | None = None


def verify(headers: Mapping[str, str], body: bytes, secret: str) -> None:
    signature = f"sha256={hmac.new(secret.encode(), body, hashlib.sha256).hexdigest()}"
    proofs = (("x-hub-signature-256", signature), ("x-gitlab-token", secret))
    # Header values arrive as Latin-1.
    if not any(hmac.compare_digest(headers.get(name, "").encode("latin-1"), right.encode()) for name, right in proofs):
        raise HTTPException(401, "the signature or the secret token is wrong")


def pushed_projects(headers: Mapping[str, str], body: bytes, projects: Sequence[ProjectConfig]) -> list[str]:
    """The projects whose repository and ref the event is about. Nothing else of the event is used."""
    if (headers.get("x-github-event") or headers.get("x-gitlab-event")) not in _PUSHES:
        return []
    if body.startswith(b"payload="):  # GitHub's default content type is a form.
        body = parse_qs(body.decode(errors="replace")).get("payload", [""])[0].encode()
    try:
        push = msgspec.json.decode(body, type=_Push)
    except (msgspec.DecodeError, RecursionError) as error:
        raise HTTPException(400, f"this is not a push event: {error}") from None
    if not push.after.strip("0"):
        return []  # The branch was deleted.
    source = push.project or push.repository
    urls = (source.clone_url, source.ssh_url, source.git_http_url, source.git_ssh_url)
    pushed = {_repository(url) for url in urls if url}

    def follows(project: ProjectConfig) -> bool:
        ref = source.default_branch if project.ref in (None, "HEAD") else project.ref
        try:
            repository = _repository(with_variables(project.git or "", "git"))
        except DsError:
            repository = _repository(project.git or "")  # The run will then report the missing variable.
        return repository in pushed and push.ref in (ref, f"refs/heads/{ref}", f"refs/tags/{ref}")

    return [project.key for project in projects if project.git and follows(project)]


def _repository(url: str) -> str:
    """Host and path, which a repository's HTTPS and SSH addresses share."""
    bare = re.sub(r"^(?:[\w+]+://)?(?:[^/]*@|[^/]*:[^@]*@)?", "", url.partition("?")[0])
    return re.sub(r":(?:\d+/)?", "/", bare, count=1).rstrip("/").removesuffix(".git").lower()
