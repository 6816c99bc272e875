"""Reads the YAML config file into checked, immutable settings, and edits it in place."""
