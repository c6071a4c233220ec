"""Cells, class lists and score grids. Nothing here touches the saved games."""
