"""The record of tool calls, and what it tells the people who own the design system."""
