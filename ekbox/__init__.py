"""A timer and scorekeeper for Ek Second. docs/api.md names what is public; the rest is internal."""

__version__ = "0.2.0"
