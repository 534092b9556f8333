- id: ds-mcp-check
  name: ds-mcp check
  description: Catch components, props, tokens and icons that the design system does not have.
  entry: ds-mcp check
  language: python
  language_version: python3.14
  files: \.(tsx|jsx|ts|js|mts|mjs|kt|swift)$
  # One process, so that the index is built once and the files know of each other's declarations.
  require_serial: true
