"""Whatever is done to one file of a library, the others give what they gave."""

import random
import re

import msgspec
import pytest

from ds_parsers.library import read_library
from ds_parsers.platforms import PLATFORMS
from ds_parsers.tree import SourceTree

SOUND = {
    "package.json": '{"name": "@acme/ui", "main": "index.ts"}',
    "index.ts": 'export * from "./Chip";\nexport * from "./Tag";',
    "Chip.tsx": "export const Chip = (props: { label: string }) => <b />;",
    "base.css": ":root { --acme-ink: #101010; }",
}
VICTIMS = {
    "Tag.tsx": """
        import { forwardRef } from "react";
        type Tone = "plain" | `${"light" | "dark"}-red`;
        interface Base<T> { /** Its look. @default "plain" */ tone?: T; items: Array<{ id: number }> }
        export type TagProps = Omit<Base<Tone>, "items"> & Partial<Record<Tone, boolean>>;
        export const Tag = forwardRef<HTMLElement, TagProps>(({ tone = "plain" }, ref) => <i ref={ref}>{tone}</i>);
        export const theme = { colors: { tag: "#aa0000" }, space: [2, 4] };
    """,
    "Tag.stories.tsx": 'import { Tag } from "./Tag";\nexport default { component: Tag };\n'
    'export const Red = { args: { tone: "dark-red" }, render: (args) => <Tag {...args} /> };',
    "tsconfig.json": '{"extends": "./tsconfig.json", "compilerOptions": {"baseUrl": ".", "paths": {"@/*": ["./*"]}}}',
    "tag.tokens.json": '{"tag": {"$type": "color", "a": {"$value": "#fff"}, "b": {"$value": "{tag.a}"}}, "more": '
    '{"$extends": "{tag}", "gap": {"$value": {"value": 4, "unit": "px"}}, "c": {"$ref": "#/tag/a/$value"}}}',
    "variables.scss": "$gap: 4px !default;\n$sizes: (small: $gap, large: $gap * 2);\n:root { --tag-#{$gap}: 1px; }",
    "theme.css": ":root { --a: var(--b, #fff); --b: calc(2 * 4px); }\n"
    "@media (prefers-color-scheme: dark) { :root { --a: #000; } }",
    "Tag.mdx": '---\ntitle: Tag\n---\nimport { Tag } from "./Tag";\n\n# Tag\n\n<Do title="Short">Be *brief*.</Do>\n\n'
    '```tsx\n<Tag tone="plain" />\n```\n',
    "icons/star.svg": '<svg viewBox="0 0 24 24"><g fill="none"><path d="M0 0h24v24z"/></g></svg>',
}
ODD = ["\0", "{", "}", "(", "<", ">", "`", "${", "/*", '"', "\\", "\r", "1e999", "null", "٣", "😀", "<!--", "[]"]


def mutated(text, chance):
    pieces = re.findall(r"\w+|\s+|.", text)
    names = [piece for piece in pieces if piece.isalpha()]
    for _ in range(chance.choice([1, 2, 8])):
        start = chance.randrange(len(pieces) + 1)
        span = slice(start, start + chance.choice([1, 2, 10]))
        old, new = chance.choice(names), chance.choice(names)
        pieces[span] = chance.choice([[], pieces[span] * chance.choice([2, 200]), [chance.choice(ODD)]])
        if chance.random() < 0.3:
            pieces = [new if piece == old else piece for piece in pieces]
    return "".join(pieces)


@pytest.mark.parametrize("victim", VICTIMS)
def test_a_mutated_file_costs_only_itself(write, victim):
    root, chance = write(SOUND | VICTIMS), random.Random(victim)
    for _ in range(40):
        (root / victim).write_text(text := mutated(VICTIMS[victim], chance), encoding="utf-8")
        library = read_library(SourceTree(root), PLATFORMS["react"])
        chip = next(each for each in library.components if each.name == "Chip")
        assert [param.name for param in chip.signatures[0].params] == ["label"], text
        assert "var(--acme-ink)" in {token.expression for token in library.tokens}, text
        assert msgspec.json.encode(library)
