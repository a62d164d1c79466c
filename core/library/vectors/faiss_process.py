"""Approximate search with faiss, in a process of its own.

On macOS, faiss and PyTorch each bring a copy of OpenMP, and a process that runs both aborts or
crashes. The two are kept apart on every system, so that all run the same code.
"""

import os
import pickle
import subprocess
import weakref
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from subprocess import PIPE, Popen
from threading import Lock
from typing import IO

import numpy as np
from numpy.typing import NDArray

from core.errors import CraftError
from core.programs import program_command

Matches = tuple[NDArray[np.int64], NDArray[np.float32]]  # rows and their similarities, best first

_PROGRAM = "core.library.vectors.faiss_program"
_NEW_GROUP = getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0)  # only Windows has this flag


class FaissProcess:
    """A faiss index in a child process, which ends with this object and restarts if it dies.

    It is safe to share between threads.
    """

    def __init__(self, embeddings: NDArray[np.float32]) -> None:
        self._embeddings = embeddings
        self._lock = Lock()
        self._start()  # now, so that the index is made while Craft goes on loading

    def search(
        self, query: NDArray[np.float32], count: int, among: NDArray[np.int64] | None
    ) -> Matches:
        """The nearest rows, at most `count`.

        There are fewer if those `among` lie far from the query.
        """
        allowed = None
        if among is not None:
            is_among = np.zeros(len(self._embeddings), bool)
            is_among[among] = True
            allowed = np.packbits(is_among, bitorder="little")
        with self._lock:
            # A fork starts its own, or it could take an answer that was meant for its parent.
            if self._parent != os.getpid() or self._process.poll() is not None:
                self._stop()
                self._start()
            with self._conversation() as (requests, answers):
                pickle.dump((query, count, allowed), requests)
                requests.flush()
                matches: Matches = pickle.load(answers)
        return matches

    def _start(self) -> None:
        command = program_command(_PROGRAM)
        # In a group of its own, so that Ctrl+C is left to Craft.
        self._process = Popen(
            command, stdin=PIPE, stdout=PIPE, start_new_session=True, creationflags=_NEW_GROUP
        )
        self._parent = os.getpid()
        self._stop = weakref.finalize(self, _end, self._process)
        with self._conversation() as (requests, _):
            pickle.dump(self._embeddings, requests, protocol=5)  # which copies no array
            requests.flush()

    @contextmanager
    def _conversation(self) -> Iterator[tuple[IO[bytes], IO[bytes]]]:
        """The process's input and output. A failure ends it, so no answer is left over."""
        assert self._process.stdin
        assert self._process.stdout
        try:
            yield self._process.stdin, self._process.stdout
        except (OSError, EOFError, pickle.UnpicklingError) as error:
            self._stop()
            raise CraftError(
                "The process that searches large libraries ended early "
                f"(status {self._process.returncode}). The computer may be short of memory."
            ) from error
        except BaseException:
            self._stop()
            raise


def _end(process: Popen[bytes]) -> None:
    """Kill a process and wait for it, unless it belongs to the parent of this fork."""
    with suppress(OSError), process:  # leaving closes its pipes, which may be broken, and waits
        process.kill()
