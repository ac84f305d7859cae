"""Stopping a function that runs for too long, without slowing one that does not."""

import _thread
import signal
import sys
import threading
import time
from collections.abc import Callable
from typing import Any

TICK = 0.1  # seconds between looks at the clock
WAITING = 5  # a function that only waits is stopped after this many times its limit


class TooSlow(BaseException):
    """Not an Exception, so that an answer's own `except Exception` cannot swallow it."""


class _Clock:
    """It counts ticks and processor time, so neither a pause nor a busy machine uses up the limit."""

    def __init__(self, seconds: float) -> None:
        self.seconds, self.running = seconds, True
        self._restart()

    def _restart(self) -> None:
        self.ticks, self.started, self.modules = 0, time.process_time(), len(sys.modules)

    def tick(self, *_signal: Any) -> None:
        if len(sys.modules) > self.modules:  # a library's first import is not the function's own work
            self._restart()
        self.ticks += 1
        waited, worked = self.ticks * TICK, time.process_time() - self.started
        if self.running and (min(waited, worked) > self.seconds or waited > WAITING * self.seconds):
            raise TooSlow


if sys.platform == "win32":
    _ALARM = signal.SIGBREAK

    def _start_ticking() -> Callable[[], object]:
        stopped = threading.Event()

        def ring() -> None:
            while not stopped.wait(TICK):
                _thread.interrupt_main(_ALARM)

        def stop() -> None:
            stopped.set()
            ringer.join()

        ringer = threading.Thread(target=ring, daemon=True)
        ringer.start()
        return stop

else:
    _ALARM = signal.SIGALRM

    def _start_ticking() -> Callable[[], object]:
        earlier = signal.setitimer(signal.ITIMER_REAL, TICK, TICK)
        return lambda: signal.setitimer(signal.ITIMER_REAL, *earlier)


def call_within(seconds: float, function: Callable[[], Any]) -> Any:
    """The function's result, or TooSlow. Signals reach only the main thread, so another has no limit."""
    if threading.current_thread() is not threading.main_thread():
        return function()
    clock = _Clock(seconds)
    earlier = signal.signal(_ALARM, clock.tick)
    stop_ticking = _start_ticking()
    try:
        return function()
    finally:
        clock.running = False
        stop_ticking()
        signal.signal(_ALARM, earlier or signal.SIG_DFL)
