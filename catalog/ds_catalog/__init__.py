"""Questions over an index. Returns data, not prose."""
