import SwiftUI

public extension Color {
    static let harborPrimary = Color(red: 20 / 255, green: 89 / 255, blue: 199 / 255)
    static let harborCritical = Color(red: 194 / 255, green: 43 / 255, blue: 43 / 255)
}

public enum HarborSpacing {
    public static let small: CGFloat = 8
    public static let medium: CGFloat = 16
    public static let large: CGFloat = 24
}
