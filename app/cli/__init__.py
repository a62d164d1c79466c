"""The `craft` command. docs/commands.md describes it."""

import sys
from collections.abc import Sequence
from typing import NoReturn

from app.cli.quick_exit import QuickExit
from app.shell.interrupts import ending_quietly


def main(arguments: Sequence[str] | None = None) -> NoReturn:
    ending = QuickExit()
    with ending_quietly():
        from app.cli.commands import run  # here, since Ctrl+C may come while it loads

        if arguments is not None:  # the process is the caller's, and may go on
            sys.exit(run(arguments))
        ending.status = run(sys.argv[1:])
        sys.exit(ending.status)
