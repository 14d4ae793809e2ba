"""Servers on loopback, for the length of a test."""

import contextlib
import os
import signal
import socket
import subprocess
import threading
import time
import urllib.request


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def wait_for(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        with contextlib.suppress(OSError):
            if result := condition():
                return result
        time.sleep(0.5)
    raise TimeoutError(condition)


@contextlib.contextmanager
def serving(server):
    threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
    with server:
        yield server
        server.shutdown()


@contextlib.contextmanager
def running(command, ready, **options):
    """`ready` is a port that opens, or an address that answers 200."""
    process = subprocess.Popen(list(map(str, command)), start_new_session=True, **options)
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))

    def is_up():
        assert process.poll() is None, command
        with (
            socket.create_connection(("127.0.0.1", ready))
            if isinstance(ready, int)
            else direct.open(ready)
        ):
            return True

    try:
        wait_for(is_up, 240)
        yield process
    finally:
        process.terminate()
        with contextlib.suppress(subprocess.TimeoutExpired):
            process.wait(20)
        with contextlib.suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
