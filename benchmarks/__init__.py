"""Timings and simulations. Each module has a `report()` that returns Markdown."""
