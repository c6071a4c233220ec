"""The saved file, and the JSON that goes into it."""
