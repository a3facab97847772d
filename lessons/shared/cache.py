"""Results kept between reruns: for everyone if they come from samples, else for one visitor."""

import contextlib
import functools
import hashlib
import os
import threading
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, fields, is_dataclass
from typing import Any, NamedTuple

import numpy as np
import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from .packing import Packed, pack
from .text import label
from .visit import visit

# Larger arrays may come from an upload, so they must travel as Data, which says whose they are.
LARGEST_PLAIN_ARRAY = 1000

# One core stays free for everyone who is only clicking.
_heavy_slots = threading.Semaphore(max(1, (os.cpu_count() or 2) - 1))
_holding = threading.local()


class Capacity(NamedTuple):
    """How many results of one function are kept."""

    shared: int
    private: int


@dataclass
class Slot:
    lock: threading.Lock = field(default_factory=threading.Lock)
    result: list[Any] = field(default_factory=list)


@dataclass(frozen=True)
class Data[T]:
    """A sample or an upload. Caches know it by ``digest``, and never share a private one."""

    value: T = field(repr=False, compare=False)
    name: str
    digest: str
    private: bool


def sample[T](value: T, name: str) -> Data[T]:
    return Data(value, name, f"sample:{name}", private=False)


def upload[T](value: T, name: str, content: bytes) -> Data[T]:
    return Data(value, name, hashlib.sha256(content).hexdigest(), private=True)


def cached[**P, T](function: Callable[P, T]) -> Callable[P, T]:
    """Remember a pure function of ``Data`` and small values. Treat its results as read-only.

    A keyword argument named ``progress`` is no part of the key.
    """
    return _remembered(function, Capacity(shared=64, private=6))


def cached_large[**P, T](function: Callable[P, T]) -> Callable[P, T]:
    """``cached``, for results of many megabytes."""
    return _remembered(function, Capacity(shared=16, private=2))


def drawing[**P](function: Callable[P, object]) -> Callable[P, Packed]:
    """Remember a figure's data, ready to send. Unlike ``cached``, it may call ``label``."""

    def packed(*args: P.args, **kwargs: P.kwargs) -> Packed:
        return pack(function(*args, **kwargs))

    return _remembered(packed, Capacity(shared=32, private=3), lambda: visit().language)


@contextlib.contextmanager
def heavy_work() -> Iterator[None]:
    """Take a turn at work that fills a core or much memory, with a spinner if it is slow."""
    if getattr(_holding, "slot", False):
        yield
        return
    is_awaited = get_script_run_ctx(suppress_warning=True) is not None
    spinner = st.spinner(label("frame.working")) if is_awaited else contextlib.nullcontext()
    with spinner, _heavy_slots:
        _holding.slot = True
        try:
            yield
        finally:
            _holding.slot = False


def _remembered[**P, T](
    function: Callable[P, T], capacity: Capacity, variant: Callable[[], str] = str
) -> Callable[P, T]:
    # Streamlit's own caches would record a progress bar drawn inside, and replay it on each hit.
    shared = _slots(capacity.shared)

    @functools.wraps(function)
    def call(*args: P.args, **kwargs: P.kwargs) -> T:
        named = {name: value for name, value in kwargs.items() if name != "progress"}
        parts = list(_parts([variant(), args, named]))
        slots = shared
        if any(isinstance(part, Data) and part.private for part in parts):
            slots = _private_slots().setdefault(function, _slots(capacity.private))
        slot = slots(repr(parts))
        # When a whole class asks at once, one computes and the others wait for it.
        with _in_turn(slot.lock):
            if not slot.result:
                slot.result.append(function(*args, **kwargs))
        result: T = slot.result[0]
        return result

    return call


@contextlib.contextmanager
def _in_turn(lock: threading.Lock) -> Iterator[None]:
    if not getattr(_holding, "slot", False):
        lock.acquire()
    elif not lock.acquire(blocking=False):
        # Whoever has the lock may be queuing for the very turn at heavy work that this one holds.
        _heavy_slots.release()
        lock.acquire()
        _heavy_slots.acquire()
    try:
        yield
    finally:
        lock.release()


def _slots(count: int) -> Callable[[str], Slot]:
    return functools.lru_cache(count)(lambda _key: Slot())


@st.cache_resource(scope="session", show_spinner=False)
def _private_slots() -> dict[object, Callable[[str], Slot]]:
    """Dropped when the visitor disconnects."""
    return {}


def _parts(value: object) -> Iterator[object]:
    """An argument taken apart, down to pieces whose ``repr`` says all there is to know."""
    if isinstance(value, np.ndarray):
        if value.size > LARGEST_PLAIN_ARRAY:
            raise TypeError("pass a large array to a cached function as Data")
        yield value.shape, value.dtype.name, value.tobytes()
    elif isinstance(value, dict):
        yield from _parts(list(value.items()))
    elif is_dataclass(value) and not isinstance(value, Data):
        yield from _parts([type(value), *(getattr(value, f.name) for f in fields(value))])
    elif isinstance(value, list | tuple):
        yield len(value)
        for item in value:
            yield from _parts(item)
    else:
        yield value
