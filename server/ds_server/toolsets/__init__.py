"""The tools, a module for each toolset. Each module's `register(box)` adds its tools to a `Toolbox`."""
