"""Arrays that were used lately, within a bound on their memory."""

from __future__ import annotations

import threading
from collections import OrderedDict
from collections.abc import Hashable

from differentia.model.frozen import Floats

_BYTES_PER_ENTRY = 500
"""Of a key, and of an array without its numbers."""


class Recent:
    """Threads may share it. The array that was used longest ago is the first to go."""

    def __init__(self, megabytes: float) -> None:
        self._capacity = int(megabytes * 1e6)
        self._room = self._capacity
        self._arrays: OrderedDict[Hashable, Floats] = OrderedDict()
        self._lock = threading.Lock()

    def get(self, key: Hashable) -> Floats | None:
        with self._lock:
            if key in self._arrays:
                self._arrays.move_to_end(key)
            return self._arrays.get(key)

    def keep(self, key: Hashable, array: Floats) -> None:
        """The array is made read-only."""
        array.flags.writeable = False
        with self._lock:
            if key in self._arrays or array.nbytes > self._capacity:
                return
            self._arrays[key] = array
            self._room -= array.nbytes + _BYTES_PER_ENTRY
            while self._room < 0:
                _, oldest = self._arrays.popitem(last=False)
                self._room += oldest.nbytes + _BYTES_PER_ENTRY
