"""No call leaks, whether it succeeds or fails. CAROM_TEST_EFFORT=5000 makes a million of each."""

import ast
import ctypes
import gc
import inspect
import os
import sys

import numpy as np
import pytest
from calls import PUBLIC, all_calls, scene, spoiled

import carom

ROUNDS = 200 * int(os.environ.get("CAROM_TEST_EFFORT", "1"))
REFUSALS = (TypeError, ValueError, AttributeError, LookupError, OSError)
SINGLETONS = [None, True, False, NotImplemented, (), "", *range(-1, 3), *REFUSALS]
STATEMENTS = all_calls()


class MallocInfo(ctypes.Structure):
    _fields_ = [("before", ctypes.c_size_t * 4), ("mapped", ctypes.c_size_t)]
    _fields_ += [("between", ctypes.c_size_t * 2), ("used", ctypes.c_size_t)]
    _fields_ += [("after", ctypes.c_size_t * 2)]


def c_heap_gauge():
    """Gives the bytes that malloc has out, under AddressSanitizer or glibc; elsewhere 0."""
    process = ctypes.CDLL(None) if os.name == "posix" else None
    if gauge := getattr(process, "__sanitizer_get_current_allocated_bytes", None):
        gauge.restype = ctypes.c_size_t
        return gauge
    if info := getattr(process, "mallinfo2", None):
        info.restype = MallocInfo
        return lambda: info().mapped + info().used
    return lambda: 0


C_HEAP = c_heap_gauge()
clear_caches = getattr(sys, "_clear_internal_caches", None) or sys._clear_type_cache


@pytest.fixture(scope="module", autouse=True)
def quick_collections():
    gc.collect()
    gc.freeze()
    yield
    gc.unfreeze()


def refusals_of(statement, names):
    for wrong in spoiled(statement):
        try:
            exec(wrong, names)
        except REFUSALS:
            yield wrong


def growth(names, lines, rounds):
    """What so many more runs of the lines add to the heaps, and to any count of references."""
    body = "".join(f"\n  {line}" for line in lines)
    exec(f"def run(rounds):\n for _ in range(rounds):{body}", names)
    run = names["run"]
    watched = [*SINGLETONS, *names.values(), *run.__code__.co_consts]
    gauges = np.zeros((3, 2 + len(watched)), np.int64)  # so that measuring keeps no new memory
    for row, count in zip(gauges, (50, 50, rounds), strict=True):
        run(count)
        gc.collect()
        clear_caches()
        row[0], row[1] = C_HEAP(), sys.getallocatedblocks()
        row[2:] = list(map(sys.getrefcount, watched))
    grown = (gauges[2] - gauges[1]).tolist()
    return {"bytes": grown[0], "blocks": grown[1], "references": max(map(abs, grown[2:]))}


def leaks(names, lines, rounds):
    """The least that a leak adds each time is 8 bytes, a block or a reference."""
    for count in rounds, max(rounds, 5000):  # malloc's caches fill once, and a leak goes on
        slack = min(count, 5000)
        allowed = {"bytes": 6 * slack, "blocks": slack / 2, "references": slack / 2}
        excess = {key: n for key, n in growth(names, lines, count).items() if n >= allowed[key]}
        if not excess:
            break
    return excess


@pytest.mark.parametrize("statement", STATEMENTS)
def test_memory_is_flat(statement):
    names = scene()
    names["REFUSALS"] = REFUSALS
    assert leaks(names, [statement], ROUNDS) == {}

    if refused := list(refusals_of(statement, names)):  # they share the rounds
        rounds = max(ROUNDS // len(refused) + 1, 200)
        lines = [line for each in refused for line in (f"try: {each}", "except REFUSALS: pass")]
        assert leaks(names, lines, rounds) == {}


@pytest.mark.parametrize(
    "leak", ["kept.append(0.5)", "hold(pair)", "hold(Vec(1, 2))", "hold(None)", "malloc(1)"]
)
def test_a_leak_would_show(leak):
    if not C_HEAP() or (leak == "hold(None)" and sys.version_info >= (3, 12)):
        pytest.skip("it cannot be measured here")
    names = scene() | {
        "kept": [],
        "malloc": lambda size: ctypes.pythonapi.PyMem_RawMalloc(8 * size),
    }
    names["hold"] = lambda thing: ctypes.pythonapi.Py_IncRef(ctypes.py_object(thing))
    assert leaks(names, [leak], 200)


def members_used(statement):
    """As (class, name), with None for the class of a function or a constructor."""
    for node in ast.walk(ast.parse(statement)):
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Name):
            yield None, node.func.id
        elif isinstance(node, ast.Attribute):
            receiver = eval(ast.unparse(node.value), scene() | {"wall": None})
            kinds = type(receiver).__mro__
            yield next((kind for kind in kinds if node.attr in vars(kind)), None), node.attr


def public_members():
    # These are reached through the constructors, `==` and memoryview(), or are Python's own.
    left_out = {"__new__", "__init__", "__ne__", "__lt__", "__le__", "__gt__", "__ge__"}
    left_out |= {"__buffer__", "__dict__", "__weakref__"}
    for name, thing in PUBLIC.items():
        members = vars(thing) if inspect.isclass(thing) else {}
        if inspect.isroutine(thing) or {"__new__", "__init__"} & members.keys():
            yield None, name
        for member, value in members.items():
            hidden = member in left_out or (member[0] == "_" and member[-1] != "_")
            if not hidden and (inspect.isroutine(value) or inspect.isgetsetdescriptor(value)):
                yield thing, member


def test_the_table_holds_everything_public():
    used = {member for statement in STATEMENTS for member in members_used(statement)}
    public = set(public_members())
    assert {(None, "overlaps"), (None, "Box"), (carom.Body, "move"), (carom.Hit, "time")} < public
    assert public - used == set()
