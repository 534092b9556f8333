"""Work sessions and plans that outlive a conversation."""
