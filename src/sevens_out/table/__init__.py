"""The one writer: it checks a move, draws the dice and saves."""
