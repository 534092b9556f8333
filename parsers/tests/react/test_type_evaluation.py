"""The type evaluator, seen through the props it finds."""

import pytest

BASE = """
export interface Base {
  /** How large. */
  size?: "sm" | "lg";
  label: string;
  count: number;
}
"""


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("Pick<Base, 'size' | 'label'>", "size? label"),
        ("Omit<Base, 'count'> & { extra: 1 }", "size? label extra"),
        ("Partial<Base>", "size? label? count?"),
        ("Required<Readonly<Base>>", "size label count"),
        ("Pick<Base, Exclude<keyof Base, 'label'>>", "size? count"),
        ("Pick<Base, Extract<keyof Base, 'label' | 'other'>>", "label"),
        ("{ [K in keyof Base as `on${Capitalize<K>}`]-?: () => void }", "onSize onLabel onCount"),
        ("{ [K in keyof Base as Base[K] extends number ? never : K]: Base[K] }", "size? label"),
        ("Record<'top' | 'left', number>", "top left"),
        ("Base extends { label: infer L } ? { text: L } : { none: 1 }", "text"),
        ("'className' extends keyof React.ComponentProps<'a'> ? { yes: 1 } : { no: 1 }", "yes"),
        ("Exclude<Base | Iterable<string> | string, Iterable<string> | string>", "size? label count"),
        ("{ inner: Base }['inner']", "size? label count"),
        ("Parameters<(props: Base) => void>[0]", "size? label count"),
        ("ReturnType<() => { a: 1 }>", "a"),
        ("NonNullable<Base | null>", "size? label count"),
        ("React.PropsWithChildren<{ ref?: any; key?: any; a: 1 }>", "a children?"),
        ("{ href: string; id: string } | { onPress(): void; id: string }", "href? id onPress?"),
        ("Omit<{ a: 1; b: 1; c: 1 } | { a: 1; c: 2 }, 'c'>", "a"),
    ],
)
def test_type_operators_give_the_props_that_the_compiler_gives(ui, written, expected):
    found = ui(f"import {{ Base }} from './base'; export const A = (props: {written}) => <a />", {"src/base.ts": BASE})
    assert [p.name + "?" * (not p.required) for p in found.signature("A").params] == expected.split()
    assert found.signature("A").also_takes == ()


def test_docs_and_values_survive_a_chain_of_operators(ui):
    index = """
        import type * as T from './base';
        type Pretty<X> = { [K in keyof X]: X[K] } & {};
        interface Props extends Pretty<Partial<Omit<T.Base, 'count'>>> {}
        export const A: React.FC<Props> = () => null;
    """
    size = ui(index, {"src/base.ts": BASE}).props("A")["size"]
    assert (size.doc, size.type, size.values, size.closed) == ("How large.", '"sm" | "lg"', ('"sm"', '"lg"'), True)


@pytest.mark.parametrize(
    ("written", "values", "closed"),
    [
        ("keyof typeof sizes", '"sm" "lg"', True),
        ("(typeof tones)[number]", '"calm" "loud"', True),
        ("Other['gap']", "1 2", True),
        ("Extract<React.AriaRole, 'menu' | 'list'>", '"menu" "list"', True),
        ("{ get gap(): 1 | 2 }['gap']", "1 2", True),
        ("Tone", "Tone.Good Tone.Bad", True),
        ("`${Tone}`", '"good" "bad"', True),
        ("`x-${keyof typeof sizes}`", '"x-sm" "x-lg"', True),
        ("'auto' | boolean | undefined", '"auto" true false', True),
        ("'auto' | (string & {})", '"auto"', False),
        ("'auto' | Missing", '"auto"', False),
        ("boolean", "", False),
    ],
)
def test_allowed_values_are_spelled_out(ui, written, values, closed):
    value = ui(f"""
        const sizes = {{ sm: 1, lg: 2 }};
        const tones = ['calm', 'loud'] as const;
        export enum Tone {{ Good = 'good', Bad = 'bad' }}
        interface Other {{ gap: 1 | 2 }}
        export const A = (props: {{ value: {written} }}) => <a />;
    """).props("A")["value"]
    assert (value.values, value.closed) == (tuple(values.split()), closed)


def test_a_conditional_type_distributes_over_a_union(ui):
    found = ui("""
        type Without<T, K> = T extends unknown ? Omit<T, K> : never;
        export const A = (props: Without<{ id: 1 } & ({ a: 1; x: 1 } | { b: 1; x: 1 }), 'x'>) => <a />;
    """)
    assert {name: p.required for name, p in found.props("A").items()} == {"id": True, "a": False, "b": False}


def test_interfaces_merge_within_a_file_and_through_augmentation(ui):
    index = """
        import { Base } from './base';
        declare module './base' { interface Base { added?: 1 } }
        interface Props extends Base { a: 1 }
        interface Props { b: 1 }
        export const A = (props: Props) => <a />;
    """
    assert set(ui(index, {"src/base.ts": BASE}).props("A")) == {"a", "b", "size", "label", "count", "added"}


def test_props_of_another_component_are_followed(ui):
    found = ui("""
        const Other = (props: { a: 1; b: 2 } & React.ComponentProps<'input'>) => <input />;
        export const A = (props: Omit<React.ComponentPropsWithoutRef<typeof Other>, 'b'>) => <Other />;
    """)
    assert (list(found.props("A")), found.signature("A").element) == (["a"], "input")


@pytest.mark.parametrize(
    ("written", "element"),
    [
        ("React.ButtonHTMLAttributes<HTMLButtonElement>", "button"),
        ("Omit<React.HTMLProps<HTMLAnchorElement>, 'ref'>", "a"),
        ("JSX.IntrinsicElements['ul']", "ul"),
        ("React.HTMLAttributes<HTMLElement>", "div"),
    ],
)
def test_dom_attributes_are_named_by_their_element_and_not_listed(ui, written, element):
    signature = ui(f"export const A = (props: {written}) => <a />").signature("A")
    assert (signature.params, signature.element, signature.also_takes) == ((), element, ())


def test_installed_react_types_change_nothing(ui):
    index = "import { FC } from 'react'; export const A: FC<{ a: 1 }> = () => null;"
    types = {
        "node_modules/@types/react/package.json": {"name": "@types/react"},
        "node_modules/@types/react/index.d.ts": "export type FC<P> = (props: P & { other: 1 }) => null",
    }
    assert ui(index).library.components == ui(index, types).library.components


@pytest.mark.parametrize(
    ("written", "open_to"),
    [
        ("Omit<Lost, 'x'> & { a: 1 }", "Lost"),
        ("{ [K in keyof Lost]?: 1 } & { a: 1 }", "Lost"),
        ("{ a: 1; [key: string]: unknown }", "{ [key: string]: unknown }"),
        ("{ a: 1 } & any", "any"),
    ],
)
def test_props_that_cannot_be_listed_mark_the_component_incomplete(ui, written, open_to):
    found = ui(f"import {{ Lost }} from 'absent'; export const A = (props: {written}) => <a />")
    assert (list(found.props("A")), found.signature("A").also_takes) == (["a"], (open_to,))


def test_the_default_of_a_type_parameter_is_not_the_only_choice(ui):
    found = ui("""
        type Props<E, Many> = { as?: E; multiple?: Many } & React.ComponentProps<E>;
        export function A<E extends React.ElementType = 'button', M extends boolean = false>(props: Props<E, M>) {
          return <a />;
        }
    """)
    tag, multiple = found.props("A").values()
    assert (tag.type, tag.default, tag.closed) == ("React.ElementType", '"button"', False)
    assert (multiple.type, multiple.closed, found.signature("A").element) == ("boolean", False, "button")


def test_type_text_is_one_clean_line(ui):
    props = ui("""
        interface Props<T> {
          onPick?: ((
            item: T, // the chosen one
          ) => void) | undefined;
          render(index: number): string;
          name: import('./other').Name | null;
        }
        export const A = (props: Props<number>) => <a />;
    """).props("A")
    assert [p.type for p in props.values()] == ["(item: number) => void", "(index: number) => string", "Name | null"]
    assert props["name"].nullable


def test_own_object_types_give_their_fields_two_levels_deep(ui):
    props = ui("""
        interface Action { /** What it says. */ label: string; next?: Action }
        export const A = (props: { actions: Action[]; node: React.ReactNode }) => <a />;
    """).props("A")
    label, following = props["actions"].fields
    assert (label.doc, label.required, props["node"].fields) == ("What it says.", True, ())
    assert [(field.name, field.fields) for field in following.fields] == [("label", ()), ("next", ())]


def test_only_a_big_base_that_many_share_is_marked_inherited(ui):
    system = "; ".join(f"p{n}?: 1" for n in range(8))
    others = "".join(f"export const C{n} = (props: BoxProps & Small) => <a />;" for n in range(5))
    found = ui(f"""
        interface BoxProps {{ {system} }}
        interface Small {{ size?: 1 }}
        export const Box = (props: BoxProps) => <a />;
        {others}
    """)
    assert [(p.name, p.inherited_from) for p in found.signature("C0").params[:2]] == [
        ("size", None),
        ("p0", "BoxProps"),
    ]
    assert found.props("Box")["p0"].inherited_from is None


@pytest.mark.parametrize(
    ("written", "omitted"),
    [
        ("Omit<Input, 'onChange' | 'type'>", ("onChange", "type")),
        ("Omit<Input, 'size' | 'type'> & { size: 's' }", ("type",)),
        ("Partial<Omit<Omit<Input & { tone: 1 }, 'tone' | 'type'>, 'value'>>", ("type", "value")),
        ("Omit<Input, 'id' | 'type'> & React.HTMLAttributes<HTMLElement>", ("type",)),
        ("Omit<Input, 'id' | 'type'> | Omit<Input, 'id'>", ("id",)),
        ("Pick<Input, Exclude<keyof Input, 'type'>>", ("type",)),
        ("{ [K in keyof Omit<Input, 'type'>]: Input[K] }", ("type",)),
    ],
)
def test_omitted_attributes_are_recorded_unless_they_come_back(ui, written, omitted):
    found = ui(f"""
        import * as React from 'react';
        type Input = React.InputHTMLAttributes<HTMLInputElement>;
        export const A = (props: {written}) => <input />;
    """)
    assert (found.signature("A").element, found.signature("A").omitted) == ("input", omitted)
