package com.example.harbor

import androidx.compose.material3.OutlinedTextField
import androidx.compose.material3.Text
import androidx.compose.runtime.Composable

/**
 * Takes one line of text.
 *
 * @param error shown under the field, which it marks as invalid.
 */
@Composable
fun HarborTextField(value: String, onValueChange: (String) -> Unit, label: String, error: String? = null) {
    OutlinedTextField(
        value = value,
        onValueChange = onValueChange,
        label = { Text(label) },
        supportingText = { error?.let { Text(it) } },
        isError = error != null,
    )
}
