import sys

from rocteach.cli import main

status = main()
if "ipykernel" not in sys.modules:  # `%run -m rocteach` would add a traceback to a refusal
    raise SystemExit(status)
