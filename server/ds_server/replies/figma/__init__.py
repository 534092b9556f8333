"""What the Figma tools say."""
