"""The game itself: pure, immutable and written with the standard library alone."""
