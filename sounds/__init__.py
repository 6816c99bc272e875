"""The cues as sound files, and the synthesiser that makes them."""
