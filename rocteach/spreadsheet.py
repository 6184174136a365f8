"""Users' words in a CSV file that a spreadsheet will open."""


def as_text(words: str) -> str:
    """The words, behind an apostrophe if a spreadsheet would take them for a formula."""
    return f"'{words}" if words.lstrip().startswith(("=", "+", "-", "@")) else words
