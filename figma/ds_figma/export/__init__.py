"""Reads what Figma exports for a node: React with Tailwind, or XML metadata."""
