import pytest

from ds_catalog.check.checking import check_code

IMPORTS = "import { Button, Card, Chart, Panel, Size, palette } from '@acme/kit';\n"


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        (
            "<Button colour='critical' />",
            'error unknown-prop: Button has no `colour`; use `tone`: "critical" | "success"',
        ),
        ("<Button onPress={go} {...rest} />", "error unknown-prop: Button has no `onPress`; use `onClick`"),
        ("<Button fill='red' />", "error unknown-prop: Button has no `fill`"),
        (
            "<Button href='/' />",
            "warning unknown-prop: `href` is neither a prop of Button nor an attribute of <button>",
        ),
        (
            "import { Pill } from '@acme/kit';\n<Pill onClick={go} disabled />",
            "error unknown-prop: Pill does not take the `onClick` of <button>; use `onPress`",
        ),
        ("<Card title='a' id='b'>c</Card>", "error unknown-prop: Card has no `id`"),
        ("<Card titel='a'>b</Card>", "error unknown-prop: Card has no `titel`; use `title`"),
        ("<Card>a</Card>", "error missing-prop: Card needs `title`; add `title`: `string`"),
        ("<Card title='a' />", "error missing-prop: Card needs `children`"),
        ("<Button tone={a ? 'success' : 'danger'} />", 'error invalid-value: `tone` of Button cannot be "danger"'),
        ("<Chart kind='pie' />", 'error invalid-value: `kind` of Chart cannot be "pie"; use "bar"'),
        ("<Card.Footer align='left' />", "error invalid-value: `align` of Card.Footer"),
        ("<Card.Body />", "error unknown-component: Card has no `Body`; use `CardBody`"),
        (
            "import { BinIcon } from '@acme/kit';\n<BinIcon />",
            "warning deprecated: BinIcon is deprecated; Use TrashIcon.",
        ),
        ("<Card.Header />", "error unknown-component: Card has no `Header`; use `Footer`"),
        ("const size = Size.Huge;", "error unknown-name: Size has no `Huge`; use one of `Small`, `Large`"),
        ("const color = palette.brand.dark;", "palette.brand has no `dark`; use one of `main`, `soft`"),
        ("import { Buton } from '@acme/kit';\n<Buton />", "error unknown-component: @acme/kit does not export Buton"),
        ("import { TrashCanIcon } from '@acme/kit';", "error unknown-icon: @acme/kit does not export TrashCanIcon"),
        ("import { Dial } from '@acme/kit';", 'Dial is not in @acme/kit; use `import { Dial } from "@acme/kit/labs";`'),
        ("import { Dial } from '@acme/kit/dial';", "error wrong-import: web has no @acme/kit/dial"),
        ("import { Dial } from '@acme/kit/lab';", "error wrong-import"),
        ("import { TrashIcon } from '@acme/kits';", "error wrong-import: @acme/kits is not a module of web"),
        ("import Kit from '@acme/kit';", "error wrong-import: @acme/kit has no default export"),
        ("import { Button as B } from '@acme/kit';\n<B tone='x' />", "error invalid-value: `tone` of Button"),
        ("import * as Kit from '@acme/kit';\n<Kit.Card.Footer a />", "error unknown-prop: Card.Footer has no `a`"),
        ("import { Button as B } from '@acme/kit/all';\n<B tone='x' />", "error invalid-value"),
        ("<Dial />", "warning missing-import: Dial is not imported"),
        ("<Panel />", "warning deprecated: Panel is deprecated; Use Card."),
        ("<Button danger />", "warning deprecated: `danger` of Button is deprecated; Use `tone`."),
        ("<p style={{ color: 'var(--acme-color-brnd)' }} />", "error unknown-token: web has no --acme-color-brnd"),
        (
            "<p style={{ color: '#0A7' }} />",
            "warning raw-value: #0A7 is the value of a token; use `palette.brand.main` or `var(--acme-color-brand)`",
        ),
        (
            "<p style={{ padding: 16 }} />",
            "warning raw-value: 16px is the value of a token; use `var(--acme-space-md)`",
        ),
        ("const Box = styled.p`margin: 8px 0;`;", "warning raw-value: 8px is the value of a token"),
        ("<p className='text-[14px]' />", "14px is the value of a token; use `var(--acme-font-size-body)`"),
        ("<button />", "warning raw-primitive: web has its own component for the platform's `button`; use `Button`"),
        ("<p data-node-id='1:2' />", "warning figma-leftover: `data-node-id` is left from Figma; remove it"),
    ],
)
def test_a_mistake_gives_one_finding_with_its_fix(findings, code, expected):
    (finding,) = findings("web", IMPORTS + code)
    assert expected in finding


@pytest.mark.parametrize(
    "code",
    [
        "<Button key='a' ref={b} type='submit' onKeyDownCapture={c} aria-label='d' data-testid='e'>f</Button>",
        "<Button as={Link} to='/' />",
        "<Button width='12rem' tone={tone} />",
        "<Card {...props} />",
        "<Chart anything />",
        "import * as Kit from '@acme/kit';\n<Kit />",
        "function Row({ icon: Button }) { return <Button size={3} />; }",
        "function Row() { const Card = Other; return <Card />; }",
        "import { Dial } from './dial';\n<Dial speed={1} />",
        "import { type Tone, useToast } from '@acme/kit';",
        "import { Whatever } from '@acme/kit/all';",
        "Card.displayName; Card.Extra = Other; palette.brand.main.length; Object.keys(palette.brand)",
        "<p style={{ gap: 'var(--acme-button-gap)', top: 'var(--acme-top, 0)', left: 'var(--mine)' }} />",
        "<p style={{ '--acme-own': 1, top: 'var(--acme-own)' }} />",
        "<a href='#0a7' style={{ padding: 9, margin: 0 }} />; const sx = { padding: 8 };",
        "// <Button colour='x' />\nconst text = \"<Card />\";",
    ],
)
def test_right_or_unknowable_code_gives_no_finding(findings, code):
    assert findings("web", IMPORTS + code) == []


def test_a_fragment_of_several_elements_needs_no_imports(index):
    report = check_code(index, "web", "  <Button tone='x' />\n\n  <Card>\n    <Mine />\n  </Card>")
    assert [(each.severity, each.rule, each.line) for each in report.findings] == [
        ("error", "invalid-value", 1),
        ("error", "missing-prop", 3),
        ("warning", "unknown-component", 4),
    ]
    assert not report.unchecked


@pytest.mark.parametrize(
    ("code", "reason"),
    [
        ("const a = <Button tone=</Card>;", "syntax error"),
        ("<Chart anything />", "`anything` of Chart"),
        ("import { Whatever } from '@acme/kit/all';", "names from @acme/kit/all"),
        ("import { Table } from '@acme/tables';", "names from @acme/tables"),
        ("const { Button } = require('@acme/kit');", "require()"),
    ],
)
def test_what_cannot_be_checked_is_said(index, code, reason):
    assert reason in check_code(index, "web", IMPORTS + code).unchecked[0].reason


def test_without_an_exports_map_the_installed_files_are_the_paths(findings):
    assert findings("installed", "import { Knob } from 'old-kit/lib/index';") == []
    assert findings("installed", "import Bell from 'old-icons/dist/cjs/icons/bell-icon';") == []
    assert "error wrong-import" in findings("installed", "import Knob from 'old-kit/Knob';")[0]
    (finding,) = findings("installed", "import Bells from 'old-icons/dist/cjs/icons/bells-icon';")
    assert finding.startswith("error unknown-icon")
    assert finding.endswith("import from `old-icons/dist/cjs/icons/bell-icon`")


def test_a_javascript_librarys_types_come_from_its_declaration_file(findings):
    assert findings("untyped", "import { Pane, Look } from 'plain-kit';\n<Pane width='50%' />") == []
    assert "does not export Pain" in findings("untyped", "import { Pain } from 'plain-kit';")[0]
