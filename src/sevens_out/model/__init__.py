"""What is kept, as values, and their JSON. There is no SQL here."""
