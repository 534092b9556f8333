"""What the evaluator knows of React and the standard library, so that no installed copy changes a result.

These keep only what decides a component's props. A type that is `intrinsic` is computed in builtins.py.
"""

_ELEMENT_ATTRIBUTES = (
    "Anchor Area Audio Blockquote Button Canvas Col Colgroup Data Del Details Dialog Embed Fieldset Form Iframe Img "
    "Input Ins Label Li Link Map Media Menu Meta Meter Object Ol Optgroup Option Output Progress Quote Script Select "
    "Source Style Table Td Textarea Th Time Track Video"
).split()
_TAGS = {"Anchor": "a", "Media": "video", "Quote": "q"}

REACT = """
interface ReactElement<P = any, T = any> { type: T; props: P; key: string | null }
interface ReactPortal extends ReactElement {}
type ReactNode = ReactElement | string | number | boolean;
type Key = string | number;
interface CSSProperties extends Unlisted<"CSSProperties"> {}
type Unlisted<Name> = intrinsic;

interface FunctionComponent<P = {}> { (props: P): ReactNode }
type FC<P = {}> = FunctionComponent<P>;
type VFC<P = {}> = FC<P>;
type SFC<P = {}> = FC<P>;
type VoidFunctionComponent<P = {}> = FC<P>;
type ComponentType<P = {}> = FC<P>;
type ComponentClass<P = {}, S = any> = FC<P>;
type JSXElementConstructor<P> = FC<P>;
interface ExoticComponent<P = {}> { (props: P): ReactNode }
interface NamedExoticComponent<P = {}> { (props: P): ReactNode }
interface ForwardRefExoticComponent<P> { (props: P): ReactNode }
type ForwardRefRenderFunction<T, P = {}> = FC<P>;
type MemoExoticComponent<T> = NamedExoticComponent<ComponentProps<T>>;
type LazyExoticComponent<T> = ExoticComponent<ComponentProps<T>>;
type ElementType<P = any, Tag = any> = string | ComponentType<any>;
declare class Component<P = {}, S = {}> { props: P; setState(state: S): void }
declare class PureComponent<P = {}, S = {}> extends Component<P, S> {}

interface ProviderProps<T> { value: T; children?: ReactNode }
interface ConsumerProps<T> { children: (value: T) => ReactNode }
type Provider<T> = FC<ProviderProps<T>>;
type Consumer<T> = FC<ConsumerProps<T>>;
interface Context<T> { Provider: Provider<T>; Consumer: Consumer<T> }

declare function createContext<T>(value: T): Context<T>;
declare function forwardRef<T, P = {}>(render: (props: P) => ReactNode): ForwardRefExoticComponent<P>;
declare function memo<P = {}>(component: (props: P) => ReactNode): NamedExoticComponent<P>;
declare function lazy<T>(load: () => { default: T }): LazyExoticComponent<T>;
declare function createElement(): ReactElement;
declare function cloneElement(): ReactElement;
declare const Fragment: FC<{ children?: ReactNode }>;

type ComponentProps<T> = intrinsic;
type ComponentPropsWithRef<T> = ComponentProps<T>;
type ComponentPropsWithoutRef<T> = ComponentProps<T>;
type CustomComponentPropsWithRef<T> = ComponentProps<T>;
type PropsWithChildren<P = {}> = P & { children?: ReactNode };
type PropsWithRef<P> = P;
type PropsWithoutRef<P> = P;
interface Attributes {}
interface RefAttributes<T> {}
interface ClassAttributes<T> {}

type HTMLAttributes<T> = intrinsic;
type AllHTMLAttributes<T> = HTMLAttributes<T>;
type HtmlHTMLAttributes<T> = HTMLAttributes<T>;
type BaseHTMLAttributes<T> = HTMLAttributes<T>;
type HTMLProps<T> = HTMLAttributes<T>;
type DOMAttributes<T> = HTMLAttributes<T>;
type AriaAttributes = HTMLAttributes<unknown>;
type DetailedHTMLProps<E, T> = E;
type SVGAttributes<T> = ComponentProps<"svg">;
type SVGProps<T> = ComponentProps<"svg">;

declare namespace JSX {
  type Element = ReactElement;
  type ElementType = string | ComponentType<any>;
  type IntrinsicElements = { [Tag in string]: ComponentProps<Tag> };
  type LibraryManagedAttributes<C, P> = P;
  interface IntrinsicAttributes {}
}
""" + "".join(
    f'type {name}HTMLAttributes<T> = ComponentProps<"{_TAGS.get(name, name.lower())}">;\n'
    for name in _ELEMENT_ATTRIBUTES
)

GLOBALS = """
type Pick<T, K> = intrinsic;
type Omit<T, K> = intrinsic;
type Partial<T> = intrinsic;
type Required<T> = intrinsic;
type Exclude<T, U> = intrinsic;
type Extract<T, U> = intrinsic;
type Uppercase<S> = intrinsic;
type Lowercase<S> = intrinsic;
type Capitalize<S> = intrinsic;
type Uncapitalize<S> = intrinsic;
type Readonly<T> = T;
type NoInfer<T> = T;
type NonNullable<T> = Exclude<T, null | undefined>;
type Record<K, V> = { [Key in K]: V };
type Array<T> = T[];
type ReadonlyArray<T> = T[];
type Iterable<T> = T[];
type PropertyKey = string | number | symbol;
type Function = (...args: any) => any;
type Parameters<F> = F extends (...args: infer P) => any ? P : never;
type ReturnType<F> = F extends (...args: any) => infer R ? R : any;

interface StyledProps {
  /** Renders another element or component with the same styles. */
  as?: React.ElementType;
  /** Replaces the theme of the nearest provider. */
  theme?: object;
}
interface ForwardingStyledProps extends StyledProps {
  /** The `as` to pass to the wrapped component. */
  forwardedAs?: React.ElementType;
}

declare const Object: {
  assign<A, B = {}, C = {}, D = {}>(a: A, b: B, c: C, d: D): A & B & C & D;
  freeze<T>(value: T): T;
  keys<T>(value: T): (keyof T)[];
  values<T>(value: T): T[keyof T][];
};
"""
