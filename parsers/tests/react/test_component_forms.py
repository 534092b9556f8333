"""The ways to write a component, and what is not one."""

import pytest

PREAMBLE = """
import React, { forwardRef, memo, Component } from 'react';
import styled from 'styled-components';
interface P { tone: 'good' | 'bad' }
"""


@pytest.mark.parametrize(
    "code",
    [
        "export function A(props: P) { if (props.tone) { return <a /> } }",
        "export const A = forwardRef<HTMLElement, P>((props, ref) => <a />);",
        "export const A = memo(React.forwardRef(function A(props: P, ref) { return <a /> }));",
        "export const A = memo(forwardRef((props, ref) => <a />)) as React.FC<P>;",
        "export class A extends Component<P> { render() { return <a /> } }",
        "class Base<T> extends React.PureComponent<T> {}; export class A extends Base<P> {}",
        "declare function factory<T extends { props: any }>(ui: any): React.FC<T['props']>;"
        "export const A = factory<{ props: P }>(() => <a />);",
        "function house<T>(Inner: React.ComponentType<T>) { const Outer = (props: T) => <Inner />; return Outer }"
        "export const A = house((props: P) => <a />);",
        "const pair = () => [(props: P) => <a />, 1] as const; export const [A] = pair();",
        "const all = ['a'].reduce(add, {} as { a: React.FC<P> }); export const A = all.a;",
        "const A = (props: P) => <a />; export default memo(A);",
    ],
)
def test_each_form_gives_a_component_with_exactly_its_props(ui, code):
    found = ui(PREAMBLE + code)
    assert list(found) == ["A"]
    assert [(p.name, p.values) for p in found.signature("A").params] == [("tone", ('"good"', '"bad"'))]
    assert found.signature("A").also_takes == ()


@pytest.mark.parametrize(
    "code",
    [
        "export const A = factory<{ props: P }>(() => <a />);",
        "const Inner = (props: P) => <a />; export const A = factory(Inner);",
        "export const A: Polymorphic<'a', P> = (props) => <a />;",
    ],
)
def test_a_wrapper_that_is_not_installed_keeps_the_props_and_admits_to_more(ui, code):
    found = ui(f"import {{ factory, Polymorphic }} from 'absent'; {PREAMBLE} {code}")
    assert list(found.props("A")) == ["tone"]
    assert found.signature("A").also_takes


@pytest.mark.parametrize(
    "made",
    [
        "styled.button<P>`color: ${(p) => (p.tone ? `red` : 'blue')};`",
        "styled.button.attrs({ type: 'button' })<{ tone: string; }>`\n  margin: 0;\n`",
        "styled(Plain)<P>`margin: 0;`",
        "styled('button')<P>({ margin: 0 })",
    ],
)
def test_a_styled_component_takes_its_props_and_those_of_its_base(ui, made):
    found = ui(f"{PREAMBLE} const Plain = styled.button``; export const A = {made};")
    assert set(found.props("A")) == {"tone", "as", "forwardedAs", "theme"}
    assert (found.signature("A").element, found["A"].primitives) == ("button", ("button",))


@pytest.mark.parametrize("recipe", ["cva('base', {%s})", "tv({ base: 'x', %s })"])
def test_recipe_variants_are_props_with_values_and_defaults(ui, recipe):
    config = "variants: { size: { sm: '', lg: '' }, wide: { true: '' } }, defaultVariants: { size: 'sm' }"
    found = ui(f"""
        import {{ cva, tv, type VariantProps }} from 'absent';
        export const buttonVariants = {recipe % config};
        export const A = (props: VariantProps<typeof buttonVariants>) => <a />;
    """)
    size, wide = found.props("A").values()
    assert (size.values, size.default, size.required, wide.type) == (('"sm"', '"lg"'), '"sm"', False, "boolean")
    assert (list(found), found.signature("A").also_takes) == (["A"], ())


def test_a_recipe_extends_another(ui):
    found = ui("""
        const base = tv({ variants: { size: { sm: '' } } });
        const more = tv({ extend: base, variants: { size: { lg: '' }, tone: { bad: '' } } });
        export const A = (props: VariantProps<typeof more>) => <a />;
    """)
    assert {name: p.values for name, p in found.props("A").items()} == {"size": ('"sm"', '"lg"'), "tone": ('"bad"',)}


PARTS = """
/** The whole. */
export const Root = (props: { open: boolean }) => <ul />;
/** One entry. */
export const Item = (props: { value: string }) => <li />;
"""


@pytest.mark.parametrize(
    "code",
    [
        "export const Menu = Object.assign(Root, { Item });",
        "export const Menu = () => <Root />; Menu.Item = Item;",
        "export const Menu = { Root, Item };",
        "export * as Menu from './parts';",
        "export class Menu extends React.Component { static Item = Item }",
        "export function Menu(): null; export declare namespace Menu { var Item: typeof import('./parts').Item }",
    ],
)
def test_a_member_has_its_own_props_and_doc(ui, code):
    found = ui(f"import {{ Root, Item }} from './parts'; {code}", {"src/parts.tsx": PARTS})
    item = found["Menu.Item"]
    assert (list(found.props("Menu.Item")), item.doc, item.file) == (["value"], "One entry.", "src/parts.tsx")
    assert item.parent == ("Menu" if "Menu" in found else "Menu.Root")
    assert item.import_line == 'import { Menu } from "@acme/ui";'


def test_the_flat_name_of_a_member_is_an_alias_but_a_borrowed_component_keeps_its_own(ui):
    found = ui("""
        export const TabsTab = () => <a />;
        export const Button = () => <button />;
        export const Tabs = Object.assign(() => <TabsTab />, { Tab: TabsTab, Button });
    """)
    aliases = {name: component.alias_of for name, component in found.items() if component.alias_of}
    assert aliases == {"TabsTab": "Tabs.Tab", "Tabs.Button": "Button"}
    assert found["Tabs"].uses == ("Tabs.Tab",)


def test_overloads_are_one_set_of_props(ui):
    index = """
        export declare const A: {
          <C extends React.ElementType>(props: { component: C; a?: 1 } & React.ComponentProps<C>): JSX.Element;
          (props: { a?: 1 } & React.ComponentProps<'nav'>): JSX.Element;
        };
    """
    signature = ui(index, name="index.d.ts").signature("A")
    assert [(p.name, p.required) for p in signature.params] == [("a", False), ("component", False)]
    assert (signature.element, signature.also_takes) == ("nav", ())


def test_a_renamed_primitive_of_an_absent_package_is_an_incomplete_component(ui):
    found = ui("import * as Primitive from 'absent'; export const Dialog = Primitive.Root;")
    assert found.signature("Dialog").also_takes == ("ComponentProps<Primitive.Root>",)
    assert found["Dialog"].primitives == ("Primitive.Root",)


def test_what_is_not_a_component_is_not_offered(ui):
    index = """
        import { createContext } from 'react';
        export type { OnlyType } from './other';
        export const Real = () => <a />;
        export const useThing = (props: { a: 1 }) => <a />;
        export const ThingContext = createContext({ a: 1 });
        export const FormatName = (name: string) => name.trim();
        export const MakeStyles = (theme: { a: 1 }) => ({ color: 'red' });
        export const Sizes = { Small: 'sm' };
        export enum Tone { Good }
        export class Store { render(): void {} }
        export const AcmeTestProvider = () => <a />;
        /** @internal */
        export const Secret = () => <a />;
    """
    files = {"src/other.tsx": "export const OnlyType = () => <a />; export const Unexported = () => <a />;"}
    assert list(ui(index, files)) == ["Real"]


def test_plain_javascript_is_read_from_its_prop_types(ui):
    index = """
        import PropTypes from 'prop-types';
        const SIZES = ['sm', 'lg'];
        const shared = { id: PropTypes.string };
        export function A({ size = 'sm', label, hidden }) { return <a /> }
        A.propTypes = {
          ...shared,
          /** How large. */
          size: PropTypes.oneOf(SIZES),
          label: PropTypes.oneOfType([PropTypes.string, PropTypes.node]).isRequired,
          items: PropTypes.arrayOf(PropTypes.shape({ name: PropTypes.string.isRequired })),
        };
    """
    found = ui(index, name="index.jsx")
    props = found.props("A")
    assert (set(props), found.signature("A").also_takes) == ({"id", "size", "label", "items", "hidden"}, ())
    assert (props["size"].values, props["size"].default, props["size"].doc) == (('"sm"', '"lg"'), '"sm"', "How large.")
    assert (props["label"].type, props["label"].required) == ("string | ReactNode", True)
    assert [(field.name, field.required) for field in props["items"].fields] == [("name", True)]


@pytest.mark.parametrize(
    ("code", "is_open"),
    [
        ("export const A = ({ a }) => <a />", False),
        ("export const A = ({ a, ...rest }) => <a {...rest} />", True),
        ("export const A = (props) => <a>{props.a}</a>", False),
        ("export const A = (props) => { const { a } = props; return <a {...props} /> }", True),
        ("export class A extends React.Component { render() { return <a>{this.props.a}</a> } }", False),
    ],
)
def test_untyped_props_are_complete_only_if_none_are_passed_on(ui, code, is_open):
    found = ui(code, name="index.js")
    assert (list(found.props("A")), bool(found.signature("A").also_takes)) == (["a"], is_open)


def test_a_helper_that_takes_a_platform_class_is_no_component(ui):
    index = """
        import type { DateProps } from 'not-installed';
        export function FormatDate(d: Date) { return d.toISOString() }
        export const Total = (counts: Map<string, number> | null) => counts.size;
        export const Measure = (node: HTMLElement) => node.getBoundingClientRect();
        export const When = (props: DateProps) => props.children;
    """
    assert list(ui(index)) == ["When"]


def test_a_capital_in_any_script_starts_a_component_name(ui):
    assert set(ui("export const Кнопка = () => <b />, Élan = () => <b />, кнопка = () => <b />;")) == {"Кнопка", "Élan"}
