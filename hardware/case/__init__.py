"""The printed case, in build123d."""
