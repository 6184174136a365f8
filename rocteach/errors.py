"""The one error that bad input raises."""

import re
import textwrap

_OPTION = re.compile(r"""\w=('.*?'|".*?"|\[.*?]|\{.*?})""")


class InputError(ValueError):
    """Bad input. The message says what is wrong, where, and what to do."""

    def _render_traceback_(self) -> list[str]:
        """What a notebook shows in place of a traceback, which would bury the message."""
        if "。" in str(self):  # Chinese has no spaces to break at, so each sentence gets a line
            return re.split("(?<=。)(?=.)", f"InputError: {self}")
        # JupyterLab would break lines in mid-word. An option to be copied stays on one line.
        text = _OPTION.sub(lambda option: option[0].replace(" ", "\0"), f"InputError: {self}")
        lines = textwrap.wrap(text, 56, break_long_words=False, break_on_hyphens=False)
        return [line.replace("\0", " ") for line in lines]
