"""React: components read from TypeScript, JavaScript and declaration files."""
