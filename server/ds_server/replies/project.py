"""The reply of getProject."""

from collections.abc import Sequence
from typing import Any

from ds_catalog.project import Project
from ds_catalog.snapshot import Snapshot
from ds_server.replies import Reply
from ds_server.replies.markdown import blocks, code, lines, some

_CATEGORIES = 20


def project_reply(project: Project, versions: Sequence[Project]) -> Reply:
    """`versions` are all of the project's, the default first."""
    keys = [version.key for version in versions]

    def markdown() -> str:
        info, package = project.info, project.info.package
        categories = [f"{name} {count}" for name, count in project.categories().items()]
        return blocks(
            lines(f"# {project.key}", _identity(project), _description(project)),
            f'Versions: {keys[0]} (default), {", ".join(keys[1:])}. Pass project="{project.key}" to every tool.'
            if keys[1:]
            else "",
            lines(f"Install: {code(package.install)}" if package.install else "", *(f"- {x}" for x in package.setup)),
            lines(_counts(project), f"Components by category: {some(categories, _CATEGORIES)}."),
            lines(
                f"Indexed {info.indexed_at}" + (f" at commit {info.commit[:12]}." if info.commit else "."),
                f"The latest indexing run failed, so this may be old: {project.failure}" if project.failure else "",
            ),
        )

    return Reply(
        markdown, lambda: _data(project) | {"versions": keys}, "Next: searchComponents with what the screen needs."
    )


def projects_reply(index: Snapshot) -> Reply:
    projects, failures = index.projects, index.failures
    defaults = [p for p in projects if len(versions := index.versions(p.config.id)) > 1 and p is versions[0]]

    def markdown() -> str:
        return lines(
            "# Projects",
            *(
                f"- **{p.key}**{' (default)' * (p in defaults)}: {_identity(p)} {_counts(p)} {_description(p)}".rstrip()
                for p in projects
            ),
            *(f"- **{key}** has no index: {cause}" for key, cause in failures.items()),
        )

    def data() -> dict[str, Any]:
        return {"projects": [*map(_data, projects)], "failures": dict(failures)}

    return Reply(markdown, data, "Next: getProject(project=…) for its set-up; pass the same `project` to every tool.")


def _identity(project: Project) -> str:
    package = f"{project.info.package.name} {project.version}".strip()
    return f"{project.platform.title}, {package}." if package else f"{project.platform.title}."


def _description(project: Project) -> str:
    return project.config.description or project.info.package.description


def _counts(project: Project) -> str:
    return "{components} components, {tokens} tokens, {icons} icons, {sections} guideline sections.".format(
        **project.info.counts()
    )


def _data(project: Project) -> dict[str, Any]:
    package = project.info.package
    return {
        "id": project.key,
        "platform": project.platform.name,
        "package": package.name,
        "version": project.version,
        "description": _description(project),
        "install": package.install,
        "setup": package.setup,
        "counts": project.info.counts(),
        "categories": project.categories(),
        "commit": project.info.commit,
        "indexed_at": project.info.indexed_at,
    } | ({"failure": project.failure} if project.failure else {})
