"""Exact chances, simulation and best play. The only user of NumPy, so it is imported late."""

from sevens_out.odds.chances import win_chances

__all__ = ["win_chances"]
