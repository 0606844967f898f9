"""Pigasus, a card table that referees. Its Python modules are private: see docs/compatibility.md."""

__version__ = "0.2.0"
