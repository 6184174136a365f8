"""The layer above `rocteach/core.py`: checked input, tables, intervals and several classes."""
