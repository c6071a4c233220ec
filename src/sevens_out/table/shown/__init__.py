"""What every screen shows of a game, and the words for it."""
