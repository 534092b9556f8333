"""Makes up a screen for a library, written as Figma exports one."""

import json
import random
from collections.abc import Callable
from dataclasses import dataclass
from textwrap import indent

from ds_catalog.project import Project
from ds_parsers.names import words

_COMPONENTS, _ICONS, _TOKENS_OF_A_KIND = 8, 12, 10
"""As many of each as a busy screen uses."""
_WORDS = (
    "account address amount balance billing card delivery details draft export invoice member monthly order payment "
    "pending plan receipt refund report review schedule shared status summary team total transfer update usage"
).split()
_FONTS = (
    ("Regular", "normal", 14, 20),
    ("Medium", "medium", 16, 24),
    ("Bold", "bold", 20, 28),
    ("Regular", "normal", 12, 16),
)


@dataclass(frozen=True, slots=True)
class Frame:
    code: str
    variables: str
    nodes: int


def make_frame(project: Project, nodes: int, rows: int) -> Frame:
    """Sections of lists with this many `rows`, which differ only in content. With one row, no layer repeats."""
    return _Maker(project).frame(nodes, rows)


class _Maker:
    def __init__(self, project: Project) -> None:
        self._content = random.Random(1)
        self._components = [*self._some([n for n in project.by_name if "." not in n], _COMPONENTS), "PromoTile"]
        self._icons = [*self._some(["_".join(words(icon.name)) for icon in project.icons.rows], _ICONS), "new_thing"]
        self._variables = {kind: self._tokens(project, kind) for kind in ("color", "spacing", "radius")}
        self._count = 0
        self._assets: list[str] = []

    def frame(self, nodes: int, rows: int) -> Frame:
        sections: list[str] = []
        while self._count < nodes - 1:
            look = len(sections)
            listed = [self._row(random.Random(look)) for _ in range(rows) if self._count < nodes - 1]
            style = random.Random(-look - 1)
            sections.append(self._box(style, "Section", "flex-col w-full", [self._text(style), *listed]))
        body = self._box(random.Random(0), "Dashboard", "flex-col size-full", sections)
        main = f"export default function Dashboard() {{\n  return (\n{indent(body, '    ')}\n  );\n}}"
        variables = {name: value for listed in self._variables.values() for name, value in listed}
        return Frame("\n".join([*self._assets, "", main]), json.dumps(variables), self._count)

    def _some(self, names: list[str], limit: int) -> list[str]:
        return self._content.sample(names, min(limit, len(names)))

    def _tokens(self, project: Project, category: str) -> list[tuple[str, str]]:
        named = {"/".join(words(t.name)): t for t in project.tokens.rows if t.category == category and t.values}
        chosen = self._some(list(named), _TOKENS_OF_A_KIND)
        values = [(name, "".join(next(iter(named[name].values.values())).split())) for name in chosen]
        return [*values, (f"campaign/{category}", "#ff5a1f" if category == "color" else "10px")]

    def _variable(self, style: random.Random, category: str) -> str:
        name, value = style.choice(self._variables[category])
        return "var(--{},{})".format(name.replace("/", "\\/"), value)

    def _marks(self, name: str = "") -> str:
        self._count += 1
        return f'data-node-id="412:{9000 + self._count}"' + (f' data-name="{name}"' if name else "")

    def _row(self, style: random.Random) -> str:
        makers: list[Callable[[random.Random], str]] = [self._icon, self._text, self._instance, self._pair, self._pair]
        return self._box(style, "Row", "w-full", [make(style) for make in style.choices(makers, k=style.randint(2, 4))])

    def _box(self, style: random.Random, name: str, classes: str, children: list[str]) -> str:
        extras = [
            f"bg-[{self._variable(style, 'color')}]",
            f"px-[{self._variable(style, 'spacing')}] py-[{style.randint(1, 6) * 2}px]",
            f"rounded-[{self._variable(style, 'radius')}]",
            f"h-[{style.randint(8, 30) * 4}px]",
        ]
        own = f"gap-[{self._variable(style, 'spacing')}] {' '.join(style.sample(extras, style.randint(0, 3)))}"
        opening = f'<div className="content-stretch flex {own} items-center relative shrink-0 {classes}"'
        return f"{opening} {self._marks(name)}>\n{indent(chr(10).join(children), '  ')}\n</div>"

    def _pair(self, style: random.Random) -> str:
        return self._box(style, "Content", "flex-[1_0_0] flex-col min-w-px", [self._text(style), self._text(style)])

    def _text(self, style: random.Random) -> str:
        face, weight, size, height = style.choice(_FONTS)
        text = " ".join(self._content.sample(_WORDS, self._content.randint(1, 5))).capitalize()
        return (
            f"<p className=\"font-['Inter:{face}',sans-serif] font-{weight} leading-[{height}px] not-italic relative "
            f'shrink-0 text-[{size}px] text-[color:{self._variable(style, "color")}]" {self._marks()}>\n  {text}\n</p>'
        )

    def _icon(self, _: random.Random) -> str:
        asset = f"imgIcon{len(self._assets)}"
        self._assets.append(
            f'const {asset} = "http://localhost:3845/assets/{self._content.getrandbits(160):040x}.svg";'
        )
        marks = self._marks(f"24 / ic_24_{self._content.choice(self._icons)}")
        picture = f'<img alt="" className="block max-w-none size-full" src={{{asset}}} />'
        return f'<div className="relative shrink-0 size-[24px]" {marks}>\n  {picture}\n</div>'

    def _instance(self, style: random.Random) -> str:
        name = style.choice(self._components)
        if style.getrandbits(1):
            return self._box(style, name, "justify-center", [self._text(style)])
        snippet = f"<{name}>{self._content.choice(_WORDS)}</{name}>"
        return f"<CodeConnectSnippet {self._marks(name)}>\n  {snippet}\n</CodeConnectSnippet>"
