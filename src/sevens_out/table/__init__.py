"""Every change that a person can make. It applies events, and storage keeps them."""
