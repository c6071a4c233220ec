"""What saved games add up to, and moving them in and out as files."""
