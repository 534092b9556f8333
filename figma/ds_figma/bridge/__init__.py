"""A server for the Figma Agent Kit plugin, which reads and edits a design without a Dev Mode seat."""
