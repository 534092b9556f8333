"""What the workflow tools and prompts say."""
