"""From a Figma design to the design system's own names."""
