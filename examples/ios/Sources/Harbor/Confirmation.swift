import SwiftUI

public extension View {
    /// Interrupts with a question that must be answered before going on.
    func harborConfirmation(
        _ title: String,
        isPresented: Binding<Bool>,
        confirmLabel: String,
        onConfirm: @escaping () -> Void
    ) -> some View {
        confirmationDialog(title, isPresented: isPresented, titleVisibility: .visible) {
            Button(confirmLabel, role: .destructive, action: onConfirm)
        }
    }
}
