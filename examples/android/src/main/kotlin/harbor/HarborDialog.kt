package com.example.harbor

import androidx.compose.material3.AlertDialog
import androidx.compose.material3.Text
import androidx.compose.runtime.Composable
import androidx.compose.ui.tooling.preview.Preview

@Composable
fun HarborDialog(title: String, confirmLabel: String, onConfirm: () -> Unit, onCancel: () -> Unit) {
    AlertDialog(
        onDismissRequest = onCancel,
        title = { Text(title) },
        confirmButton = { HarborButton(confirmLabel, onConfirm, tone = Tone.Primary) },
        dismissButton = { HarborButton("Cancel", onCancel) },
    )
}

@Preview
@Composable
private fun HarborDialogPreview() {
    HarborDialog(title = "Delete this address?", confirmLabel = "Delete", onConfirm = {}, onCancel = {})
}
