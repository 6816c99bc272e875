"""The saved games, in SQLite. docs/store.md describes the format."""
