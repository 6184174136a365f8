"""What a check leaves in a saved notebook, so that progress can be read without running it."""

from hashlib import sha256


def fingerprint(source: str) -> str:
    """A short name for a cell's code, which changes when the code does."""
    return sha256(source.strip().encode(errors="replace")).hexdigest()[:16]


def show(words: str, exercise: str, status: str) -> None:
    """Show a check's words. In a kernel, its result goes along as the output's metadata."""
    from IPython.core.getipython import get_ipython
    from IPython.display import display

    kernel = getattr(get_ipython(), "kernel", None)
    if kernel is None:
        print(words)
        return
    source = kernel.get_parent().get("content", {}).get("code", "")
    result = {"exercise": exercise, "status": status, "source": fingerprint(source)}
    display({"text/plain": words}, metadata={"rocteach": result}, raw=True)
