package com.example.harbor

import androidx.compose.material3.Button
import androidx.compose.material3.ButtonDefaults
import androidx.compose.material3.Text
import androidx.compose.runtime.Composable
import androidx.compose.ui.Modifier

enum class Tone { Neutral, Primary, Critical }

/**
 * Starts an action when pressed.
 *
 * @param tone how much attention the action draws.
 */
@Composable
fun HarborButton(label: String, onClick: () -> Unit, modifier: Modifier = Modifier, tone: Tone = Tone.Neutral) {
    val color = when (tone) {
        Tone.Neutral -> HarborTheme.colors.text
        Tone.Primary -> HarborTheme.colors.primary
        Tone.Critical -> HarborTheme.colors.critical
    }
    Button(onClick, modifier, colors = ButtonDefaults.buttonColors(color)) { Text(label) }
}
