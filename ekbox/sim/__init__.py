"""The box without a Pi: the window, the terminal view and press scripts."""
