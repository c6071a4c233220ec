"""Score sheets and worksheets, as PDF."""
