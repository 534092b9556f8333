"""One small library for each platform, with the forms that the example design system lacks."""

from textwrap import dedent

import pytest

from ds_catalog.catalog import open_catalog
from ds_catalog.check.checking import check_code
from ds_indexer.config import load_config

KIT = "droid/src/main/kotlin/com/acme/kit"
ICONS = "arrow cart clock cloud flag gift home key lock map pin star sun tag".split()
FILES = {
    "ds-mcp.toml": """
        [[projects]]
        id = "web"
        path = "web"
        [[projects]]
        id = "droid"
        path = "droid/src"
        [[projects]]
        id = "ios"
        path = "ios"
        [[projects]]
        id = "nested"
        path = "nested"
        [[projects]]
        id = "installed"
        path = "node_modules/old-kit"
        icons = ["node_modules/old-icons/dist/esm"]
        [[projects]]
        id = "untyped"
        path = "plain/src"
    """,
    "plain/package.json": '{"name": "plain-kit", "main": "src/index.js", "types": "index.d.ts"}',
    "plain/index.d.ts": "export interface Look {}\nexport declare const Pane: (props: object) => JSX.Element;",
    "plain/src/index.js": "export const Pane = ({ width = 240 }) => <div style={{ width }} />;",
    "web/package.json": """
        {"name": "@acme/kit", "exports": {".": "./src/index.tsx", "./labs": "./src/labs.tsx", "./all": "./src/all.ts"}}
    """,
    "web/src/index.tsx": """
        import type { ButtonHTMLAttributes, ElementType, ReactNode } from 'react';
        import type { Foreign } from 'not-installed';
        export type Tone = 'critical' | 'success';
        export enum Size { Small = 'sm', Large = 'lg' }
        export const palette = { brand: { main: '#0a7', soft: '#dfe' } };
        export const useToast = () => {};
        interface Props extends ButtonHTMLAttributes<HTMLButtonElement> {
          tone?: Tone; as?: ElementType; width?: 'full' | (string & {});
          /** @deprecated Use `tone`. */
          danger?: boolean;
        }
        export const Button = (props: Props) => <button {...props} />;
        export const Card = (props: { title: string; children: ReactNode }) => <section />;
        Card.Footer = (props: { align?: 'start' | 'end' }) => <footer />;
        export const Chart = (props: Foreign & { kind?: 'bar' }) => <div />;
        type Kept = Omit<ButtonHTMLAttributes<HTMLButtonElement>, 'onClick' | 'type'>;
        export const Pill = (props: Kept & { onPress?: () => void }) => <button {...props} />;
        export const CardBody = () => <div />;
        /** @deprecated Use TrashIcon. */
        export const BinIcon = () => <svg><path d="M0 0" /></svg>;
        /** @deprecated Use Card. */
        export const Panel = () => <div />;
        export const TrashIcon = () => <svg><path d="M0 0" /></svg>;
    """,
    "web/src/labs.tsx": "export const Dial = (props: { turns?: number }) => <div />;",
    "web/src/all.ts": "export { Button } from './index'; export * from 'not-installed';",
    "web/src/theme.css": """
        :root {
          --acme-color-brand: #00aa77; --acme-color-text: #111111; --acme-space-sm: 8px; --acme-space-md: 1rem;
          --acme-font-size-body: 14px; --acme-line-height-tight: 14px;
        }
        .button { --acme-button-gap: 2px; }
    """,
    "node_modules/old-kit/package.json": '{"name": "old-kit", "main": "lib/index.js", "types": "lib/index.d.ts"}',
    "node_modules/old-kit/lib/index.d.ts": "export declare function Knob(props: { turns: number }): JSX.Element;",
    "node_modules/old-icons/package.json": '{"name": "old-icons", "types": "dist/esm/index.d.ts"}',
    "node_modules/old-icons/dist/esm/index.d.ts": "export { BellIcon } from './icons/bell-icon';",
    "node_modules/old-icons/dist/esm/icons/bell-icon.d.ts": "export declare const BellIcon: () => JSX.Element;",
    "node_modules/old-icons/dist/cjs/icons/bell-icon.js": "",
    "droid/settings.gradle.kts": "",
    "droid/build.gradle.kts": 'plugins { id("com.android.library") }',
    f"{KIT}/controls/Controls.kt": """
        package com.acme.kit.controls
        import androidx.compose.material3.Switch
        import com.acme.kit.made.Generated
        enum class Tone { Calm, Loud, @Deprecated("Use Loud.") Shrill }
        @Composable fun Button(onClick: () -> Unit, tone: Tone = Tone.Calm, content: @Composable () -> Unit) {}
        @Composable fun Badge(text: String, modifier: Modifier = Modifier) {}
        @Composable fun Badge(count: Int, most: Int) {}
        @Composable fun Chips(vararg labels: String, gap: Int = 0) {}
        @Composable fun Toggle(checked: Boolean) { Switch(checked, null) }
        @Composable fun Tab(title: String) {}
        class Tab(val id: Int, val badge: Int)
        fun Modifier.shimmer(visible: Boolean): Modifier = this
        internal fun helper() {}
    """,
    f"{KIT}/made/Written.kt": "package com.acme.kit.made\nclass Written",
    "droid/src/main/kotlin/Unpackaged.kt": "class Unpackaged",
    f"{KIT}/Theme.kt": """
        package com.acme.kit
        data class Colors(val brand: Color, val text: Color)
        private val LocalColors = staticCompositionLocalOf { Colors(Color(0xFF00AA77), Color(0xFF111111)) }
        object KitTheme { val colors: Colors @Composable get() = LocalColors.current }
        @Composable fun KitTheme(content: @Composable () -> Unit) {}
        object Spacing { val small = 8.dp; val large = 24.dp }
        object BadgeTokens { val padding = 8.dp }
        object Type { val body = TextStyle(fontSize = 14.sp) }
        object KitIcons
        val KitIcons.Trash: ImageVector get() = ImageVector.Builder().build()
    """,
    "nested/Package.swift": 'Package(name: "Orb", targets: [.target(name: "Orb")])',
    "nested/Sources/Orb/Orb.swift": """
        public enum Orb {}
        extension Orb { public struct Dial: View { public init(turns: Int) {} } }
    """,
    "ios/Package.swift": """
        let package = Package(name: "AcmeKit", products: [.library(name: "AcmeKit", targets: ["AcmeKit"])],
                              targets: [.target(name: "AcmeKit"), .target(name: "AcmeTouch")])
    """,
    "ios/Sources/AcmeTouch/Switch.swift": "public class AKSwitch: UIControl { public init(on: Bool) {} }",
    "ios/Sources/AcmeTouch/include/AKShadow.h": "@interface AKShadow : NSObject",
    "ios/Sources/AcmeTouch/AKShadow.swift": "extension AKShadow { static let hairline = 1 }",
    "ios/Sources/AcmeKit/include/AcmeKit.h": """
        @interface\tAKLabel : UILabel
        @interface AKShadow : NSObject
        @interface AKToast (Extras)
        typedef NS_ENUM( unsigned int, AKSpinnerStyle ) { AKSpinnerStyleSmall };
    """,
    "ios/Sources/AcmeKit/Icons.swift": f"""
        public struct AKGlyphView: View {{ public init(_ icon: AKIcon) {{}} }}
        public struct AKIcon {{
            {"; ".join(f'public static let {name} = AKIcon(name: "{name}")' for name in ICONS)}
            let name: String
        }}
    """,
    "ios/Sources/AcmeKit/Kit.swift": """
        import SwiftUI
        public enum Tone { case calm, loud }
        public enum Radius { case small, custom(CGFloat) }
        public enum Spacing {
            public static let small: CGFloat = 8
            public static let large: CGFloat = 24
        }
        public enum Role { case text, accent }
        public struct Theme { public func color(_ role: Role) -> Color { .red } }
        public extension EnvironmentValues { var theme: Theme { Theme() } }
        public extension Color { static let akBrand = Color(red: 0, green: 170 / 255, blue: 119 / 255) }
        public struct CardModel {
            public var title = ""
            public var tone: Tone = .calm
            public init(_ change: (inout Self) -> Void) {}
        }
        public struct AKButton: View {
            public init(_ title: String, tone: Tone = .calm, radius: Radius = .small, action: @escaping () -> Void) {}
            @available(*, deprecated, message: "Pass a title.")
            public init(icon: Image) {}
        }
        public struct AKCard<C: View, F: View>: View {
            public init(model: CardModel, onTap: () -> Void = {}, content: () -> C, footer: () -> F) {}
        }
        public struct AKSwitch: View {
            public init(isOn: Binding<Bool>) {}
            public var body: some View { Toggle("", isOn: .constant(true)) }
        }
        public enum FieldState { case idle, failed(message: String) }
        public struct AKTextField: View {
            public init(text: Binding<String>) {}
            public func state(_ state: FieldState) -> AKTextField { self }
        }
        public extension AKSwitch { func state(_ state: Tone) -> AKSwitch { self } }
        public extension AKButton { func buttonStyle(_ style: Tone) -> AKButton { self } }
        public enum AKShadow { case soft }
        public struct AKSecret: View { init() {} }
        public struct AKFlow: Layout { public init(gap: CGFloat) {} }
        public extension View {
            func akBadge(count: Int) -> some View { self }
            func padding(role: Role) -> some View { self }
        }
    """,
}


@pytest.fixture(scope="session")
def index(tmp_path_factory):
    root = tmp_path_factory.mktemp("kits")
    for name, text in FILES.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(dedent(text).lstrip("\n"))
    return open_catalog(load_config(root / "ds-mcp.toml"), lambda *_: None).read(lambda snapshot: snapshot)


@pytest.fixture
def findings(index):
    """Each finding of some code as one line of text."""

    def check(project, code):
        found = check_code(index, project, dedent(code)).findings
        return [f"{each.severity} {each.rule}: {each.message}; {each.fix}" for each in found]

    return check
