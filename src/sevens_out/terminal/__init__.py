"""The game in a terminal: lines in, text out."""
