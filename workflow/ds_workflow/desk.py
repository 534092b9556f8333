"""What one server works on: the project, the services in it, and which session a call means."""

import os
from collections import Counter
from pathlib import Path

from ds_indexer.errors import DsError
from ds_workflow.names import caseless, matching, unknown
from ds_workflow.root import find_root, works_in
from ds_workflow.sessions import Damaged, Session, sessions_in
from ds_workflow.workspace import FOLDER, Workspace

ROOT_SERVICE = "(root)"
_SERVICE_DEPTH = 3


class Desk:
    """Only the choice of service is kept in memory; all else is read on every call."""

    def __init__(self, here: Path, config_folder: Path) -> None:
        self._here = here
        self._config_folder = config_folder
        self.selected: Workspace | None = None
        self.bound: dict[str, Workspace] = {}
        """By session name: the service whose guides that session uses."""

    def project(self) -> Workspace:
        return Workspace(find_root(self._here, self._config_folder))

    def workspace(self) -> Workspace:
        """Where a new session goes."""
        workspace = self.selected or self.project()
        if workspace.exists:
            return workspace
        if services := self.services():
            raise DsError(
                f'{workspace.root} has no {FOLDER}; call init, or select_service(action="select") with one of: '
                + ", ".join(services)
            )
        raise _not_set_up(workspace)

    def services(self, below: str | None = None) -> dict[str, Workspace]:
        """Each goes by its folder's name, or by its path where two have one name."""
        project = self.project()
        top = Path(os.path.realpath(project.root / (below or "").replace("\0", "")))
        if not top.is_relative_to(project.root) or not os.path.isdir(top):
            raise DsError(f"workspacePath must be a folder in {project.root}; AIDFLOW_ROOT sets another project")
        roots = []
        for current, folders, _ in os.walk(top):
            if FOLDER in folders:
                roots.append(Path(current))
            is_deepest = len(Path(current).relative_to(top).parts) == _SERVICE_DEPTH
            folders[:] = (
                [] if is_deepest else sorted(name for name in folders if _may_hold_service(Path(current, name)))
            )
        uses = Counter(root.name for root in roots if root != project.root)
        return ({ROOT_SERVICE: project} if project.root in roots else {}) | {
            root.name if uses[root.name] == 1 else root.relative_to(project.root).as_posix(): Workspace(root, project)
            for root in roots
            if root != project.root
        }

    def choices(self, below: str | None = None) -> dict[str, Workspace]:
        if services := self.services(below):
            return services
        raise DsError(f"there is no {FOLDER} in or below {below}") if below else _not_set_up(self.project())

    def select(self, services: dict[str, Workspace], service: str | None, session: str | None) -> None:
        if not service:
            raise DsError(f"`service` is needed; use one of: {', '.join(services)}")
        if len(names := matching(service, services)) != 1:
            raise unknown("service", service, services)
        if session:
            self.bound[caseless(session)] = services[names[0]]
        else:
            self.selected = services[names[0]]

    def sessions(self) -> list[Session | Damaged]:
        """With no service selected, as in a new conversation, those of every service."""
        return [session for workspace in self._in_view() for session in sessions_in(workspace)]

    def find(self, name: str | None) -> Session | Damaged:
        sessions = self.sessions()
        if not name:
            return self._only_active(sessions)
        known = dict.fromkeys(session.name for session in sessions)
        names = matching(name, known)
        found = [session for session in sessions if session.name in names]
        if len(names) != 1:
            raise unknown("session", name, known) if known else _no_session()
        if len(found) > 1:
            raise DsError(f'several services have a session "{name}"; call select_service first')
        return found[0]

    def archived(self, name: str | None) -> Session:
        """The one completed last, of all or of those with that name."""
        history = [each for one in self._in_view() for each in sessions_in(one, "history") if isinstance(each, Session)]
        if not history:
            raise DsError('no session has been completed; call session(action="complete") first')
        found = [each for each in history if not name or matching(name, [each.name, str(each.stored.get("name"))])]
        if not found:
            raise unknown("completed session", name or "", [each.name for each in reversed(history)])
        return max(found, key=lambda session: session.meta.completed_at or session.meta.created_at)

    def guiding(self, session: Session | Damaged) -> Workspace:
        """Whose guides a session uses."""
        return self.bound.get(caseless(session.name), session.workspace)

    def guides_for(self, name: str | None) -> Workspace:
        """A service may be bound to a session's name before the session exists, and guides need no session."""
        if name:
            return self.bound.get(caseless(name)) or self.find(name).workspace
        active = _active(self.sessions())
        return self.guiding(active[0]) if len(active) == 1 else self.workspace()

    def _in_view(self) -> list[Workspace]:
        return [self.workspace()] if self.selected else [*self.choices().values()]

    def _only_active(self, sessions: list[Session | Damaged]) -> Session | Damaged:
        active = _active(sessions)
        active = [session for session in active if works_in(session, self._here)] or active
        if len(active) > 1:
            raise DsError(f"several sessions are active; name one of: {', '.join(each.name for each in active)}")
        if found := active or [session for session in sessions if isinstance(session, Damaged)][:1]:
            return found[0]
        raise _no_session()


def _active(sessions: list[Session | Damaged]) -> list[Session]:
    return [session for session in sessions if isinstance(session, Session) and session.meta.status == "active"]


def _may_hold_service(folder: Path) -> bool:
    """A worktree's .aidflow is only a copy."""
    if folder.name.startswith(".") or folder.name == "node_modules":
        return False
    link = folder / ".git"
    return not (os.path.isfile(link) and b"/worktrees/" in link.read_bytes())


def _not_set_up(workspace: Workspace) -> DsError:
    return DsError(f"the workflow is not initialized in {workspace.root}; call init first")


def _no_session() -> DsError:
    return DsError('there is no active session; call session(action="create", name=…) first')
