plugins {
    id("com.android.library")
    id("org.jetbrains.kotlin.plugin.compose")
    id("maven-publish")
}

group = "com.example.harbor"
version = "1.4.0"

android { namespace = "com.example.harbor" }

dependencies { implementation("androidx.compose.material3:material3:1.3.1") }
