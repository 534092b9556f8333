"""The prompts that the user triggers: spec, review and report."""

from ds_server.replies.markdown import blocks
from ds_server.replies.workflow.completion import check_text, obstacles_text
from ds_server.replies.workflow.parts import path
from ds_server.replies.workflow.sessions import status_text
from ds_workflow.completing import Obstacles, obstacles_of
from ds_workflow.progress import Progress
from ds_workflow.sessions import META, PLAN, Session
from ds_workflow.verifying import Verdict
from ds_workflow.workspace import Workspace

_SPEC = """\
It holds what is true of the whole project, whatever the task; what is true of one task goes in that session's plan.md.

1. Read the manifests, the lint and test set-up and a few typical screens. Call getProject and getGuidelines for the \
design system.
2. Ask me only what the code does not tell. With each question offer "Let the AI research it", and if I pick that, \
bring me a recommendation.
3. Cover the stack, the architecture and folders, the design system and its set-up, naming, state and data, errors, \
accessibility, and the commands that test and build. Copy no lists of components or tokens: the tools have them.
4. Show me the text, and save it once I agree."""

_REVIEW = """\
1. Read the plan, SPEC.md and the changed files.
2. For each ticked item and acceptance criterion, find the code that meets it. Name any that has none, and any change \
that the plan does not call for.
3. Look for what checkCode cannot: a part built by hand that searchComponents has, a rule of getGuidelines or SPEC.md \
that is broken, a missing loading, empty or error state, a control with no label, leftover debugging and TODOs.
4. Run the project's tests and linters.
5. Tell me what you found, the worst first, each with its file and line. Change nothing until I say so."""

_REPORT = """\
In a page or less, say what was asked for and what was built, which components and tokens it uses, what was decided \
and why, how it was verified, and what is left. If `ds_mcp.forced` is set in meta.json, list all that was overridden. \
Claim no test that was not run.

Then ask me whether anything learnt here belongs in SPEC.md."""


def spec_prompt(workspace: Workspace) -> str:
    if spec := workspace.spec:
        return blocks(
            f"Bring {path(spec)} up to date. Read it first, and keep what people wrote that still holds.", _SPEC
        )
    return blocks(f"Write {path(workspace.root / 'SPEC.md')}.", _SPEC)


def review_prompt(progress: Progress, verdict: Verdict) -> str:
    found = obstacles_of(progress, verdict)
    return blocks(
        "Review the work of this session before it is completed.",
        _REVIEW,
        status_text(progress),
        check_text(verdict),
        obstacles_text(Obstacles([], found.errors, found.not_checked)),
    )


def report_prompt(session: Session) -> str:
    report = session.folder / "report.md"
    sources = " and ".join(path(file) for name in (META, PLAN) if (file := session.folder / name).exists())
    return blocks(
        f"{'Update' if report.exists() else 'Write'} {path(report)}, a completed session's report. Read {sources}, "
        "and the files under `changed_files`.",
        _REPORT,
    )
