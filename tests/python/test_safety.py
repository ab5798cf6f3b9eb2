"""No use from Python crashes: not from a callback, a finalizer or another thread."""

import contextlib
import gc
import inspect
import random
import sys
import threading
import weakref
from pathlib import Path

import numpy as np
import pygame
import pytest

import carom
from carom import Box, Circle, Mask

CAVERN = Path(__file__).parents[2] / "examples/levels/cavern.tmx"
REFUSALS = (TypeError, ValueError, AttributeError, OSError, KeyError, IndexError)


class Meddler:
    """A number that first does something else."""

    def __init__(self, deed):
        self.deed = deed

    def __float__(self):
        self.deed()
        return 1.0


class Owner:
    def __init__(self, last_words=lambda: None):
        self.last_words = last_words

    def __del__(self):
        self.last_words()


def test_an_argument_removes_the_body():
    world = carom.World()
    for use in (
        lambda body, x: body.move((x, 0)),
        lambda body, x: body.push((0, 0), x),
        lambda body, x: body.carve((0, 0, x, 1)),
        lambda body, x: setattr(body, "left", x),
        lambda body, x: setattr(body, "mass", x),
    ):
        body = world.add(Mask(["#"]))
        with pytest.raises(carom.RemovedBodyError):
            use(body, Meddler(body.remove))
    body = world.add(Mask(["#"]))
    assert carom.overlaps(body, (0, 0, Meddler(body.remove), 1))  # as it was when it was read


def test_a_path_edits_the_mask_that_is_moving():
    mask = Mask(Box(0, 0, 80, 80))

    def path(seconds):
        mask.carve(mask)
        return seconds * 100, 0

    motion = carom.Motion(path=path, max_speed=100)
    impact = carom.time_of_impact(mask, motion, Box(130, 0, 9, 9), None, 1)
    assert impact.time == pytest.approx(0.5)
    with pytest.raises(ZeroDivisionError):
        mask.after(carom.Motion(path=lambda seconds: 1 / 0, max_speed=1), 1)


def test_finalizers_change_the_world_during_calls():
    world = carom.World()
    batch = world.add_many([])

    def upheave():
        batch.remove()
        world.add_many(Circle((0, 0), 10), [(i, 0) for i in range(20)], into=batch)
        world.pairs()

    old = gc.get_threshold()
    gc.set_threshold(1)
    try:
        for _ in range(40):
            world.add((0, 0, 1, 1), owner=Owner(upheave)).remove()
            litter = Owner(upheave)
            litter.cycle = litter
            del litter
            assert len(world.pairs()) == 190
    finally:
        gc.set_threshold(*old)
    assert gc.isenabled()


def test_cycles_through_owners_are_collected():
    world, sprite = carom.World(), Owner()
    sprite.body = world.add((0, 9, 1, 1), owner=sprite)
    sprite.move = world.add((0, 0, 1, 1)).move((0, 20))
    sprite.batch = world.add_many([(0, 0, 1, 1)], owner=sprite)
    sprite.saved, sprite.watcher = world.snapshot(), carom.Watcher()
    motion = carom.Motion(path=lambda seconds, held=sprite: (0, 0), max_speed=1)
    sprite.watcher.watch((0, 0, 1, 1), (5, 5, 1, 1), 0, motion)
    references = weakref.ref(world), weakref.ref(sprite)
    del world, sprite, motion
    gc.collect()
    assert [reference() for reference in references] == [None, None]


def test_removal_lets_go_of_the_owner_at_once():
    world, gone = carom.World(), []
    world.add((0, 0, 1, 1), owner=Owner(lambda: gone.append(True))).remove()
    assert gone


def test_unread_events_hold_only_the_bodies_that_they_name():
    world, gone = carom.World(), []
    world.add((0, 0, 9, 9), sensor=True)
    for i in range(3000):
        at = 1 if i % 1000 == 0 else 50
        world.add((at, 1, 1, 1), owner=(i, Owner(lambda: gone.append(True)))).remove()
    assert len(gone) > 2980
    assert [event.body.owner[0] for event in world.sensor_events()][::2] == [0, 1000, 2000]
    assert len(gone) == 3000


def test_a_long_chain_of_owners_is_released():
    world, body, gone = carom.World(), Owner(lambda: gone.append(True)), []
    for _ in range(100_000):
        body = world.add((0, 0, 1, 1), owner=body)
        body.remove()
    del body
    assert gone


class Playground:
    """Calls everything public with arguments that often fit, and often do not."""

    def __init__(self, seed):
        self.rng = random.Random(seed)
        world = self.world = carom.World()
        self.batch = world.add_many(Circle((0, 0), 2), [(0, 0), (9, 0)], [(5, 0), (0, 5)])
        shapes = [Box(0, 0, 8, 8), Mask(["#.", "##"]), carom.Tiles(["#."]), carom.Point((1, 1))]
        bodies = [world.add(shape) for shape in shapes] + [world.add(shapes[0], sensor=True)]
        bodies += [world.add_character((0, -20, 5, 5))]
        self.saved = world.snapshot()
        self.things = [carom, world, self.batch, *shapes, *bodies, carom.Index(), carom.Watcher()]
        self.things += [carom.Clock(), carom.Pacer((3, 4)), self.saved]
        self.things += [carom.Camera((64, 64)), carom.load_level(CAVERN), carom.Motion((1, 0))]
        self.numbers = [0, 1, 2, 0.5, -1, Meddler(self.meddle)]
        self.pairs = [(0, 0), (1, 1), (3, -40), (Meddler(self.meddle), 0)]
        self.junk = [None, True, "center", "#", b"ab", [], {}, {1: ()}, float("nan"), 10**30, ...]
        self.junk += [np.ones((2, 2)), np.ones((2, 2, 4), np.uint8), [(0, 0), (4, 0), (0, 4)]]
        self.junk += [
            pygame.Rect(0, 0, 4, 4),
            pygame.Mask((0, 3)),
            ["#."],
            shapes,
            lambda t: (0, t),
        ]
        self.shapes = shapes + bodies

    def meddle(self):
        self.batch.remove([True] * len(self.batch))
        self.rng.choice(self.shapes[4:]).remove()

    def argument(self, name):
        rng = self.rng
        pool = rng.choice([self.numbers, self.pairs, self.junk, self.things])
        if rng.random() < 0.7:
            if name in ("a", "b", "shape", "brush", "frame", "hitbox", "region", "bounds"):
                pool = self.shapes
            elif name in ("delta", "point", "start", "end", "center", "cell", "velocity"):
                pool = self.pairs
            elif name in ("snapshot", "into"):
                pool = [self.saved, self.batch]
        return rng.choice(pool)

    def act(self):
        rng = self.rng
        thing = rng.choice(self.things)
        name = rng.choice([name for name in dir(thing) if name[0] != "_"] or ["__class__"])
        with contextlib.suppress(*REFUSALS):
            member = getattr(thing, name)
            if not callable(member):
                if thing is not carom:
                    setattr(thing, name, self.argument(name))
                return
            arguments = {
                each.name: self.argument(each.name)
                for each in inspect.signature(member).parameters.values()
                if each.kind != each.VAR_KEYWORD
                and (each.default is each.empty or rng.random() < 0.2)
            }
            result = member(**arguments)
            repr(result)
            if type(result).__module__ == "carom" and len(self.things) < 40:
                self.things.append(result)


def test_any_calls_with_any_arguments():
    for seed in range(20):
        playground = Playground(seed)
        for _ in range(250):
            playground.act()
    assert gc.isenabled()
    assert carom.contains((0, 0, 1, 1), (9, 9)) is False  # no error lingers


def test_threads_share_a_world():
    world, failures = carom.World(), []
    world.add((0, 0, 50, 50), sensor=True)

    def work():
        try:
            for i in range(400):
                body = world.add(Circle((i % 50, 5), 3), velocity=(1, Meddler(lambda: None)))
                body.move((4, 4))
                assert body in world.overlapping((-999, -999, 9999, 9999))
                world.step(0.01)
                assert body.remove()
        except Exception as error:
            failures.append(error)

    old = sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    threads = [threading.Thread(target=work) for _ in range(4)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    sys.setswitchinterval(old)
    assert (failures, len(world.bodies())) == ([], 1)
