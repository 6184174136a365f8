"""Makes zh/ from the English course and the catalogues: `python -m tools.translate`."""
