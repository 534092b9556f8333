"""The guide and the five steps of inspection, for one stack."""

from dataclasses import dataclass

from ds_figma.framework import Framework, Stack
from ds_server.replies import Reply
from ds_server.replies.markdown import blocks, lines

MAX_ROUNDS = 3


@dataclass(frozen=True, slots=True)
class _Wording:
    layout: str
    tokens: str
    raw: str
    """A raw value, as this stack writes it."""
    capture: str
    check: str = "checkCode on every file that you wrote"


_WORDINGS: dict[Framework, _Wording] = {
    "react": _Wording(
        layout="Write React, styled as the app already is; add no Tailwind. A row or column is a flex container, or "
        "the library's own layout component if it has one.",
        tokens="Type each token exactly as given, with its import.",
        raw="`fontSize: 14` or `#1a1a1a`",
        capture="with a browser tool",
    ),
    "web": _Wording(
        layout="Write semantic HTML and CSS, or the app's templates; add no Tailwind. A row or column is a flex "
        "container. Build each instance from its layers.",
        tokens="Type each CSS variable exactly as given, with no fallback value.",
        raw="`font-size: 14px` or `#1a1a1a`",
        capture="with a browser tool",
        check='checkCode on your markup and styles, wrapped as const page = `…` with filename="page.js"',
    ),
    "compose": _Wording(
        layout="Write composables: Row and Column with Arrangement.spacedBy for gaps, Box for absolute layers, "
        "Modifier.weight for grow, fillMaxWidth for 100%. A px is a dp, and an sp in text.",
        tokens="Type each token exactly as given, with its import. Prefer the library's components to Material's.",
        raw="`14.sp` or `Color(0xFF1A1A1A)`",
        capture="from a @Preview or an emulator",
    ),
    "swiftui": _Wording(
        layout="Write views: HStack and VStack with explicit spacing (0 where there is no gap), ZStack for absolute "
        "layers, .frame(maxWidth: .infinity) for grow and 100%. A px is a point.",
        tokens="Type each token exactly as given, with its import. Prefer the library's views to SwiftUI's own.",
        raw="`.system(size: 14)` or `Color(red:green:blue:)`",
        capture="from a #Preview or the simulator",
    ),
}


def guide(framework: Framework) -> list[str]:
    wording = _WORDINGS[framework]
    return [
        wording.layout,
        wording.tokens,
        "A component brings its own look: take only its content from the layers inside it, and do not restyle it.",
        "Use only the names given here. For a plain frame that is a control, try searchComponents before building it.",
        "Keep each placeholder and its TODO. Never put a look-alike icon or a guessed image in its place.",
        "The screen's own width and height are the canvas's, not a fixed size.",
    ]


def steps(framework: Framework) -> list[str]:
    wording = _WORDINGS[framework]
    return [
        f"Forbidden: run {wording.check}, and fix what it finds. No invented name, no leftover such as data-node-id, "
        "and no shadow, animation or state that the design does not have.",
        f"Tokens: each mapped token is used, and no raw value such as {wording.raw} remains where a token was given.",
        "Match with Figma: every text, size, gap, padding and colour agrees with the layout.",
        "Structure: order, nesting, direction and alignment agree; each icon keeps its slot's size; images and "
        "missing icons are TODO placeholders.",
        f"Visual comparison: report steps 1 to 4, then ask for the user's consent. With it, capture the screen "
        f"{wording.capture} and compare it with Figma's screenshot. The canvas outranks the exported code and this "
        "layout: where they differ, follow the screenshot. Skip the placeholders, but not what is around them.",
    ]


ROUNDS = (
    f"If any of steps 1 to 4 fails, fix it and repeat all four, for at most {MAX_ROUNDS} rounds; then tell the user "
    "what still fails."
)
_REPORT = (
    "Report each step as passed, fixed or failed. For step 5 name what you compared, such as the edges of rows and "
    'columns, text alignment and baselines; "looks similar" is no report.'
)


def checklist(framework: Framework) -> str:
    return lines(*(f"{number}. {step}" for number, step in enumerate(steps(framework), 1)), ROUNDS)


def inspection_reply(stack: Stack) -> Reply:
    framework = stack.framework
    return Reply(
        lambda: blocks(f"# Inspection for {stack.project.key} ({framework})", checklist(framework), _REPORT),
        lambda: {
            "project": stack.project.key,
            "framework": framework,
            "steps": steps(framework),
            "maxRounds": MAX_ROUNDS,
            "report": f"{ROUNDS} {_REPORT}",
        },
        "Next: checkCode.",
    )
