"""Earlier formats: reading them, and bringing a file up to date."""
