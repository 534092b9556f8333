package com.example.harbor

import androidx.compose.foundation.isSystemInDarkTheme
import androidx.compose.runtime.Composable
import androidx.compose.runtime.CompositionLocalProvider
import androidx.compose.runtime.staticCompositionLocalOf
import androidx.compose.ui.graphics.Color
import androidx.compose.ui.unit.dp

data class HarborColors(val primary: Color, val critical: Color, val surface: Color, val text: Color)

private val LightColors = HarborColors(Color(0xFF1459C7), Color(0xFFC22B2B), Color.White, Color(0xFF1B1D21))
private val DarkColors = HarborColors(Color(0xFF1459C7), Color(0xFFFF8078), Color(0xFF15171A), Color(0xFFF1F2F4))
private val LocalColors = staticCompositionLocalOf { LightColors }

object HarborSpacing {
    val small = 8.dp
    val medium = 16.dp
    val large = 24.dp
}

object HarborTheme {
    val colors: HarborColors
        @Composable get() = LocalColors.current
}

/** Gives its content Harbor's colours. */
@Composable
fun HarborTheme(dark: Boolean = isSystemInDarkTheme(), content: @Composable () -> Unit) {
    CompositionLocalProvider(LocalColors provides if (dark) DarkColors else LightColors, content = content)
}
