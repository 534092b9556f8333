"""Code that the grammar fails on, and code that is broken, circular or huge."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

AFTER = "\nexport const After = (props: { z: 1 }) => <a />;\n"


@pytest.mark.parametrize(
    "code",
    [
        "export declare const A: import('react').FC<{ a: 1 }>;",
        "export declare const A: React.FC<Pick<import('./other').Other, keyof import('./other').Other>>;",
        "export type * from './other';\nexport const A = (props: { a: 1 }) => <a />;",
        "export const A = (props: { a: 1 } & {}) => <a href='?x&y=1'>Terms & conditions</a>;",
        "interface P<in out T> { a: T }\nexport const A = (props: P<1>) => <a />;",
        "export const A = (props: { a: ({ value }: { value: 1 }) => void }) => <a />;",
    ],
)
def test_valid_code_that_the_grammar_rejects_is_read_whole(ui, code):
    other = "export interface Other { a: 1 }; export const Unseen = () => <a />"
    found = ui(code + AFTER, {"src/other.tsx": other})
    assert {name: list(found.props(name)) for name in found} == {"A": ["a"], "After": ["z"]}
    assert (found.skipped, found.signature("A").also_takes) == (set(), ())


def test_a_broken_declaration_costs_only_itself_and_is_reported(ui):
    found = ui("export const Before = () => <a />;\nexport const Broken = ({ a: => <div {{;" + AFTER)
    assert set(found) == {"Before", "After"}
    assert found.skipped == {("src/index.tsx", "has a syntax error in the declaration at line 2")}


def test_a_damaged_props_type_does_not_pass_as_complete(ui):
    found = ui("interface P { a: 1; b: ?? ; c: 1 }\nexport const A = (props: P) => <a />;")
    assert found.signature("A").also_takes == ("P",)


def test_a_broken_manifest_is_reported_and_the_code_is_still_read(project):
    found = project({"package.json": "{ name", "index.tsx": AFTER})
    assert (list(found), [file for file, _ in found.skipped]) == (["After"], ["package.json"])


@pytest.mark.parametrize(
    "types",
    [
        "interface P extends Q { a: 1 }\ninterface Q extends P {}",
        "type P = Q & { a: 1 }; type Q = P;",
        "type Grow<T> = Grow<[T]> & Grow<{ t: T }>; type P = Grow<1> & { a: 1 };",
        "import { Q } from './loop'; type P = Q & { a: 1 };",
        "type P = { a: 1 } & " + "Partial<" * 2000 + "{}" + ">" * 2000,
        "interface P extends I0 { a: 1 }\n" + "".join(f"interface I{n} extends I{n + 1} {{}}\n" for n in range(2000)),
    ],
    ids=["interfaces", "aliases", "expanding", "barrels", "nested", "chained"],
)
def test_endless_types_end_and_are_marked_incomplete(ui, types):
    loop = {"src/loop.ts": "export * from './index'; export * from './loop'; export { Q } from './loop';"}
    found = ui(f"{types}\nexport const A = (props: P) => <a />;{AFTER}", loop)
    assert (list(found.props("A")), list(found.props("After"))) == (["a"], ["z"])
    assert found.signature("A").also_takes


def test_a_long_union_and_deep_markup_are_read(ui):
    names = " | ".join(f"'n{n}'" for n in range(3000))
    found = ui(f"export const A = (props: {{ name: {names} }}) => {'<b>' * 2000}{'</b>' * 2000};")
    name = found.props("A")["name"]
    assert (name.values[0], name.closed, found["A"].primitives) == ('"n0"', False, ("b",))


SAMPLE = """import styled from 'styled-components';
enum Tone { Good = 'good' }
const v = cva('a', { variants: { size: { sm: '' } }, defaultVariants: { size: 'sm' } });
type Map<T> = { [K in keyof T as `on${K}`]?: T[K] extends (infer U)[] ? U : typeof v };
/** Doc. @default 1 */
interface P<T = 1> extends Omit<React.ComponentProps<'a'>, 'b'>, VariantProps<typeof v> { tone: Tone; m(): T }
export const S = styled.a<P>`color: ${(p) => p.tone};`;
export const A = React.forwardRef<1, P & Map<P>>(({ tone = Tone.Good, ...rest }, ref) => <S role="x" {...rest} />);
A.Item = S;
export class B extends React.Component { static propTypes = { a: T.oneOf([1]) }; render() { return <A.Item /> } }
export default Object.assign(A, { B });
"""
EDIT = st.tuples(st.integers(0, len(SAMPLE)), st.integers(0, 12), st.sampled_from(["", *"{}()<>`'&|.,é", "A", "/**"]))


@given(st.lists(EDIT, max_size=4))
def test_mutated_source_never_crashes_or_costs_another_file(ui, edits):
    source = SAMPLE
    for start, length, text in edits:
        source = source[:start] + text + source[start + length :]
    found = ui(
        "export * from './mutated'; export * from './sound';", {"src/mutated.tsx": source, "src/sound.tsx": AFTER}
    )
    assert list(found.props("After")) == ["z"]


def test_half_of_a_surrogate_pair_in_a_manifest_can_be_stored(project):
    found = project({"package.json": {"name": "ui", "description": "Kit \ud83d"}, "index.tsx": AFTER})
    assert found.library.package.description == "Kit \ufffd"


def test_links_that_are_never_closed_stay_text(ui):
    found = ui("/** " + "{@link a " * 50_000 + "{@link B the last} */" + AFTER)
    assert found["After"].doc.startswith("{@link a {@link a ")
    assert found["After"].doc.endswith("{@link a the last")
