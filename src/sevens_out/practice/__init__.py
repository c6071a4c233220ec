"""Which sum to ask, and what a wrong answer suggests. Pure, like the rules."""
