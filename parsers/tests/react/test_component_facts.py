"""Defaults, docs, rendering, icons and the package."""

import pytest


@pytest.mark.parametrize(
    "code",
    [
        "export const A = ({ as: Tag = 'p' }: Props) => <Tag />;",
        "export const A = (props: Props) => { const { as = TAG } = props; return <a /> }; const TAG = 'p';",
        "export const A = (props: Props) => <a />; A.defaultProps = { as: 'p' };",
        "export class A extends React.Component<Props> { static defaultProps = { as: 'p' } }",
        "export const A = (props: { /** The tag @default 'p' */ as?: string }) => <a />;",
        "enum Tags { P = 'p' }; export const A = ({ as = Tags.P }: Props) => <a />;",
        "const Base = ({ as = 'p' }: Props) => <a />; export const A = (props: Props) => <Base {...props} />;",
        "const Base = ({ as = 'b' }: Props) => <a />; export const A = (props: Props) => <Base as='p' {...props} />;",
    ],
)
def test_a_default_is_found_under_the_public_name(ui, code):
    assert ui("type Props = { as?: 'p' | 'b' };" + code).props("A")["as"].default == '"p"'


def test_default_props_make_a_required_prop_optional(ui):
    found = ui("export const A = (props: { n: number }) => <a />; A.defaultProps = { n: 1 };")
    assert not found.props("A")["n"].required


def test_deprecations_carry_their_replacement(ui):
    found = ui("""
        /**
         * Old.
         * @deprecated Use {@link B}
         */
        // eslint-disable-next-line
        export const A = (props: { /** @deprecated Use `tone` */ color?: string; tone?: string }) => <a />;
    """)
    assert (found["A"].doc, found["A"].deprecated) == ("Old.", "Use B")
    assert [param.deprecated for param in found.signature("A").params] == ["Use `tone`", None]


def test_the_doc_falls_back_to_the_wrapped_function_and_then_the_props_type(ui):
    found = ui("""
        /** Inner. */
        const Inner = () => <a />;
        export const A = React.memo(Inner);
        /** Of the props. */
        interface BProps { a: 1 }
        export const B = (props: BProps) => <a />;
    """)
    assert (found["A"].doc, found["B"].doc) == ("Inner.", "Of the props.")
    assert found["A"].source == "/** Inner. */\nconst Inner = () => <a />;\n\nexport const A = React.memo(Inner);"


def test_examples_come_from_tags_and_fences(ui):
    found = ui("""
        /**
         * A thing.
         * ```tsx
         * <A fenced />
         * ```
         * @example <caption>Plain</caption>
         * <A />
         */
        export const A = () => <a />;
    """)
    assert [(example.title, example.code) for example in found["A"].examples] == [
        ("Plain", "<A />"),
        ("", "<A fenced />"),
    ]


def test_rendering_is_followed_through_private_parts(ui):
    found = ui("""
        import { Popper as Float } from 'floaty';
        import { Check } from 'acme-icons';
        export const Label = () => <label />;
        const Box = () => <input type="checkbox" role={on ? 'switch' : undefined} />;
        export const A = () => <Float><Label /><Box /><Check /></Float>;
    """)
    assert (found["A"].uses, found["A"].primitives) == (("Label",), ("Popper", "input", "role:switch", "type:checkbox"))


def test_a_hook_that_throws_names_the_required_ancestor(ui):
    found = ui("""
        const Context = React.createContext(null);
        function useTabs() {
          const value = React.useContext(Context);
          if (!value) throw new Error('outside');
          return value;
        }
        export const Tabs = () => <Context.Provider value={1} />;
        export const Tab = () => { useTabs(); return <a /> };
        export const Lenient = () => { const value = React.useContext(Context); return <a /> };
    """)
    assert {name: item.requires for name, item in found.items()} == {"Tabs": None, "Tab": "Tabs", "Lenient": None}


def test_a_context_factory_that_throws_names_the_required_ancestor(ui):
    found = ui("""
        function make() { return [Provider, () => { throw new Error('outside') }] }
        const [MenuProvider, useMenu] = make();
        export const Menu = () => <MenuProvider />;
        export const Entry = () => { useMenu(); return <a /> };
        export const Sheet = () => { useMenu(false); useMenu({ optional: true }); return <a /> };
    """)
    assert (found["Entry"].requires, found["Sheet"].requires) == ("Menu", None)


def test_compiled_code_gives_what_declarations_lack(project):
    found = project(
        {
            "package.json": {"name": "kit", "types": "types/index.d.ts", "module": "esm/index.js"},
            "types/index.d.ts": """
                export declare const Spinner: () => JSX.Element;
                export declare const Button: import("react").FC<{ size?: "sm" | "lg" }>;
            """,
            "esm/index.js": """
                const Spinner = () => jsx("span", { role: "status" });
                const Button = ({ size = "sm" }) => jsx("button", { children: jsx(Spinner, {}) });
                export { Button, Spinner };
            """,
        }
    )
    button = found["Button"]
    assert (found.props("Button")["size"].default, button.uses, button.primitives) == (
        '"sm"',
        ("Spinner",),
        ("button",),
    )
    assert (button.file, button.line) == ("types/index.d.ts", 2)


def test_icons_are_kept_apart_from_components(ui):
    found = ui("""
        export const Trash = (props: React.SVGProps<SVGSVGElement>) => <svg><path d="M0 0" /></svg>;
        export const StarIcon = createIcon({ path: 'M0 0' });
        export const Icon = (props: { path: string }) => <svg><path d={props.path} /></svg>;
        export const Spinner = () => <svg><circle /></svg>;
        export const Sparkline = (props: { points: string }) => <svg><polyline /></svg>;
    """)
    assert [icon.expression for icon in found.library.icons] == ["<Trash />", "<StarIcon />"]
    assert set(found) == {"Icon", "Spinner", "Sparkline"}


def test_an_installed_icon_package_is_read_when_named(project, tmp_path):
    files = {
        "package.json": {"name": "kit"},
        "index.tsx": "export const A = () => <a />",
        "node_modules/glyphs/package.json": {"name": "glyphs", "types": "dist/all.d.ts"},
        "node_modules/glyphs/dist/all.d.ts": """
            export type Glyph = React.FC<{ size?: number }>;
            export declare const Bell: Glyph, Icon: Glyph, BellConfig: { path: string };
        """,
    }
    found = project(files, icons=[tmp_path / "node_modules/glyphs"])
    assert [icon.import_line for icon in found.library.icons] == ['import { Bell } from "glyphs";']


def test_the_package_says_how_to_install_and_set_up(project):
    manifest = {
        "name": "@acme/ui",
        "version": "2.0.0",
        "exports": {".": "./dist/index.js", "./styles.css": "./dist/ui.css"},
        "peerDependencies": {"react": "*", "motion": "*", "extra": "*"},
        "peerDependenciesMeta": {"extra": {"optional": True}},
    }
    package = project(
        {"package.json": manifest, "src/index.tsx": "export const AcmeProvider = () => <a />"}
    ).library.package
    assert (package.name, package.version, package.install) == ("@acme/ui", "2.0.0", "npm install @acme/ui motion")
    assert package.setup == (
        'Import the stylesheet once: `import "@acme/ui/styles.css";`',
        'Wrap the app in `<AcmeProvider>`: `import { AcmeProvider } from "@acme/ui";`',
    )


@pytest.mark.parametrize(("props", "is_root"), [("{ theme: object }", True), ("{ prefixes: object }", False)])
def test_a_theme_provider_is_part_of_the_setup_only_if_it_takes_a_theme(ui, props, is_root):
    assert bool(ui(f"export const ThemeProvider = (props: {props}) => <a />").library.package.setup) == is_root


@pytest.mark.parametrize(
    ("exported", "values", "doc"),
    [
        ("export { Tone };", ("Tone.Calm",), '(`import { Tone } from "@acme/ui";`)'),
        ("export { Tone as Mood };", ("Mood.Calm",), '(`import { Mood } from "@acme/ui";`)'),
        ("A.Tones = Tone;", ("A.Tones.Calm",), '(`import { A } from "@acme/ui";`)'),
        ("export type { Tone };", (), "The enum `Tone` is not exported."),
        ("", (), "The enum `Tone` is not exported."),
    ],
)
def test_an_enum_is_offered_only_as_an_app_can_import_it(ui, exported, values, doc):
    tone = ui("enum Tone { Calm = 'c' }; export const A = (p: { tone: Tone }) => <a />;" + exported).props("A")["tone"]
    assert (tone.values, tone.closed, tone.doc) == (values, bool(values), doc)


def test_of_several_providers_the_one_that_the_error_or_the_member_s_owner_names_is_required(ui):
    found = ui("""
        const Context = createContext(null);
        export const StepProvider = () => <Context.Provider />;
        export const StepList = () => <Context.Provider />;
        export const Step = () => {
            const steps = useContext(Context);
            if (!steps) throw new Error("<Step> belongs in <StepList>");
            return <li />;
        };
        export const Wizard = () => <form><StepList /></form>;
        Wizard.Stage = Step;
    """)
    assert (found["Step"].requires, found["Wizard.Stage"].requires) == ("StepList", "Wizard")


def test_a_part_requires_its_owner_s_root_and_not_the_ready_made_whole(ui):
    found = ui("""
        const [SheetContext, useSheet] = createStrictContext();
        const Root = () => <SheetContext />;
        const Body = () => { useSheet(); return <div /> };
        export const Sheet = () => <Root><Body /></Root>;
        Sheet.Root = Root;
        Sheet.Body = Body;
    """)
    assert found["Sheet.Body"].requires == "Sheet.Root"
