"""Figma's Code Connect files. Templates are read here; each platform reads the connections in its own language."""
