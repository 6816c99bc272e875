"""Rendered pictures of the case."""
