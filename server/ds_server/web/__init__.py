"""The web catalogue: what agents see, shown to the people who own the design system."""
