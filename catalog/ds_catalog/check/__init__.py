"""Checks an app's code against the design system. `checking` is the way in."""
