"""Where the `rocteach` command begins."""

import sys


def main() -> int:
    """Run the command. Ctrl-C ends it quietly, even while the libraries are still loading."""
    try:
        from rocteach import cli

        return cli.main()
    except KeyboardInterrupt:
        return 130


if __name__ == "__main__":
    status = main()
    if "ipykernel" not in sys.modules:  # `%run -m rocteach` would add a traceback to a refusal
        raise SystemExit(status)
