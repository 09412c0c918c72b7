"""ReplayCheck SIGTERM and Ctrl-C."""

import signal
import socket
import time


class StopSignals:
    """`socket` becomes readable at the first of them, whatever handlers are installed later."""

    def __init__(self) -> None:
        self.socket, wake_up = socket.socketpair()
        self.handled_here = False
        wake_up.setblocking(False)
        signal.set_wakeup_fd(wake_up.detach(), warn_on_full_buffer=False)
        for stopper in (signal.SIGINT, signal.SIGTERM):
            signal.signal(stopper, self._handle)

    def await_other_handler(self) -> None:
        while signal.getsignal(signal.SIGTERM) == self._handle:
            time.sleep(0.01)

    def _handle(self, *_: object) -> None:
        self.handled_here = True
