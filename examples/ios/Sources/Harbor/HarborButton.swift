import SwiftUI

public enum Tone {
    case neutral, primary, critical
}

/// Starts an action when pressed.
public struct HarborButton: View {
    private let label: String
    private let tone: Tone
    private let action: () -> Void

    /// - Parameter tone: How much attention the action draws.
    public init(_ label: String, tone: Tone = .neutral, action: @escaping () -> Void) {
        self.label = label
        self.tone = tone
        self.action = action
    }

    public var body: some View {
        Button(label, action: action)
            .tint(tone == .critical ? Color.harborCritical : tone == .primary ? Color.harborPrimary : nil)
    }
}

#Preview {
    HarborButton("Save address", tone: .primary) {}
}
