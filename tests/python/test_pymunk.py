"""The player pushes crates, stands on them, and is never inside one."""

import random

import pymunk
import pytest

import carom
from carom.pymunk import Bridge

DT, GRAVITY = 1 / 60, (0, 900)


class Room:
    """Its floor is at y = 160, between walls at x = 16 and 304."""

    def __init__(self):
        self.world, self.space = carom.World(), pymunk.Space()
        self.space.gravity = GRAVITY
        self.bridge = Bridge(self.world, self.space)
        tiles = carom.Tiles(["#" + "." * 18 + "#"] * 10 + ["#" * 20])
        self.bridge.add_scenery([self.world.add(tiles, fixed=True)])
        self.hero = self.world.add_character(carom.Box(size=(12, 28), midbottom=(60, 160)))
        self.bridge.add_character(self.hero, mass=2)

    def crate(self, at, mass=1, round=False):
        body = pymunk.Body()
        body.position = at
        shape = pymunk.Circle(body, 10) if round else pymunk.Poly.create_box(body, (20, 20))
        shape.mass, shape.friction = mass, 0.6
        self.space.add(body, shape)
        return self.bridge.add_body(body)

    def play(self, frames, pace=0):
        for _ in range(frames):
            self.hero.velocity = (pace, self.hero.velocity.y)
            self.bridge.move_and_slide(self.hero, DT, GRAVITY)
            self.bridge.step(DT)
            assert self.world.overlapping(self.hero) == []


def test_pushes_a_crate_up_to_the_wall_and_no_farther():
    room = Room()
    crate = room.crate((100, 150))
    room.play(400, pace=120)
    assert crate.bottomright == pytest.approx((304, 160), abs=0.5)
    assert room.hero.right == pytest.approx(crate.left, abs=0.5)


def test_a_heavy_crate_stays():
    room = Room()
    crate = room.crate((100, 150), mass=500)
    room.play(120, pace=120)
    assert crate.centerx == pytest.approx(100, abs=0.5)


def test_stands_on_a_crate_and_rides_it():
    room = Room()
    crate = room.crate((60, 150), mass=5)
    room.hero.bottom = 100
    room.play(60)
    assert room.hero.floor is crate
    crate.owner.velocity = (150, 0)
    room.play(60)
    assert crate.centerx > 70
    assert room.hero.centerx == pytest.approx(crate.centerx, abs=1)


@pytest.mark.parametrize("seed", range(4))
def test_never_inside_under_a_rain_of_crates(seed):
    rng, room = random.Random(seed), Room()
    for _ in range(10):
        at = (min(max(room.hero.centerx + rng.uniform(-15, 15), 30), 290), 10)
        room.crate(at, rng.choice([1, 20]), rng.random() < 0.3).owner.angular_velocity = 5
        room.play(40, pace=rng.choice([0, 0, -120, 120]))
    assert room.hero.bottom <= 160


def test_mirrors_go_with_their_originals():
    room = Room()
    crate = room.crate((100, 150))
    room.space.remove(crate.owner, *crate.owner.shapes)
    room.hero.remove()
    room.bridge.step(DT)
    assert not crate.exists
    assert list(room.space.bodies) == []
