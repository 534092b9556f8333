"""The replies of init and select_service."""

from collections.abc import Mapping

from ds_server.replies import Reply
from ds_server.replies.markdown import blocks, code, lines
from ds_server.replies.workflow.parts import path, spec_text
from ds_workflow.workspace import SetUp, Workspace


def init_text(done: SetUp) -> str:
    return blocks(
        lines(
            f"The workflow is set up in {path(done.workspace.path())}.",
            f"Created: {', '.join(done.created)}." if done.created else "Nothing was missing, and nothing was changed.",
            f"The config could not be read, and is kept as {path(done.set_aside)}." if done.set_aside else "",
        ),
        spec_text(done.workspace),
        'Next: session(action="create", name=…) to begin a task.',
    )


def services_reply(
    services: Mapping[str, Workspace], selected: Workspace | None, bound: Mapping[str, Workspace]
) -> Reply:
    names = {workspace.root: name for name, workspace in services.items()}

    def name_of(workspace: Workspace) -> str:
        return names.get(workspace.root, workspace.root.name)

    def markdown() -> str:
        return blocks(
            lines("Services:", *(f"- {code(name)}: {path(each.root)}" for name, each in services.items())),
            lines(
                f"Selected: {code(name_of(selected))}." if selected else "None is selected.",
                *(
                    f"The session {code(name)} uses the guides of {code(name_of(each))}."
                    for name, each in bound.items()
                ),
            ),
        )

    def data() -> dict[str, object]:
        return {
            "services": [{"name": name, "path": str(each.root)} for name, each in services.items()],
            "selected": selected and name_of(selected),
            "bindings": {name: name_of(each) for name, each in bound.items()},
        }

    must_choose = len(services) > 1 and not selected and not bound
    ask = 'Next: ask the user which one, then select_service(action="select", service=…).'
    return Reply(markdown, data, ask if must_choose else 'Next: session(action="list").')
