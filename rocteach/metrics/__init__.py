"""The arithmetic. Read `sweep` first, then `curve`: everything else is built on their counts."""
