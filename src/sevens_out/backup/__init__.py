"""Export, import, merging copies of a game, and hand-ins."""
