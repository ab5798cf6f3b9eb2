"""Carom's Python package beside pygame and pymunk, in one process.

The arguments are a filter: only cases whose names hold every one of them are run. Carom and its
peer take turns, and the median round counts. Answers that disagree fail the run.
"""

import gc
import random
import statistics
import sys
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

import pygame
import pymunk
from pygame import sprite

import carom
import carom.pygame

Round = Callable[[], object]  # does the work once, and returns the answer


@dataclass
class Race:
    ours: Round
    theirs: Round
    operations: int = 1
    rounds: int = 15
    comparable: bool = True  # otherwise the two simulate by different rules


def ship_image(size: int, rng: random.Random) -> pygame.Surface:
    image = pygame.Surface((size, size), pygame.SRCALPHA)
    for _ in range(4):
        center = (rng.uniform(0.3, 0.7) * size, rng.uniform(0.3, 0.7) * size)
        pygame.draw.circle(image, "white", center, size * rng.uniform(0.15, 0.3))
    return image


class Ship(sprite.Sprite):
    def __init__(self, rect: pygame.Rect, mask: pygame.Mask) -> None:
        super().__init__()
        self.rect = rect
        self.mask = mask
        self.radius = rect.width / 2


def fleet(count: int, size: int, rng: random.Random) -> Any:
    """Sprites of 8 kinds, scattered over 1920 x 1080."""
    masks = [pygame.mask.from_surface(ship_image(size, rng)) for _ in range(8)]
    places = [(rng.randrange(1920), rng.randrange(1080)) for _ in range(count)]
    return sprite.Group(Ship(pygame.Rect(at, (size, size)), rng.choice(masks)) for at in places)


def groupcollide(counts: tuple[int, int], collided: Any, rng: random.Random) -> Race:
    args = (fleet(counts[0], 32, rng), fleet(counts[1], 8, rng), False, False, collided)
    rounds = 3 if counts[0] >= 100 else 201
    return Race(
        partial(carom.pygame.groupcollide, *args), partial(sprite.groupcollide, *args), 1, rounds
    )


def spritecollide(count: int, collided: Any, rng: random.Random) -> Race:
    group, players = fleet(count, 8, rng), fleet(20_000 // count, 32, rng).sprites()

    def run(function: Any) -> object:
        return [function(player, group, False, collided) for player in players]

    ours, theirs = partial(run, carom.pygame.spritecollide), partial(run, sprite.spritecollide)
    return Race(ours, theirs, len(players))


def overlapping(rng: random.Random) -> Race:
    rects = [ship.rect for ship in fleet(1000, 16, rng)]
    probes = [ship.rect for ship in fleet(4000, 32, rng)]
    boxes = [carom.Box(probe) for probe in probes]
    world = carom.World()
    world.add_many(rects)
    return Race(
        lambda: sum([len(world.overlapping(box)) for box in boxes]),
        lambda: sum([len(probe.collidelistall(rects)) for probe in probes]),
        len(probes),
    )


def box_pairs(rng: random.Random) -> Race:
    rects = [pygame.Rect(rng.randrange(70), rng.randrange(70), 32, 32) for _ in range(256)]
    boxes = [carom.Box(rect) for rect in rects]
    picks = [(rng.randrange(256), rng.randrange(256)) for _ in range(32768)]
    ours = [(boxes[i], boxes[j]) for i, j in picks]
    theirs = [(rects[i], rects[j]) for i, j in picks]
    return Race(
        lambda: [carom.overlaps(a, b) for a, b in ours],
        lambda: [a.colliderect(b) for a, b in theirs],
        len(picks),
    )


def mask_pairs(rng: random.Random) -> Race:
    """pygame's offsets are worked out beforehand, which a game would have to do each time."""
    masks = [pygame.mask.from_surface(ship_image(32, rng)) for _ in range(256)]
    places = [(rng.randrange(40), rng.randrange(40)) for _ in masks]
    shapes = [carom.Mask(mask, at) for mask, at in zip(masks, places, strict=True)]
    picks = [(rng.randrange(256), rng.randrange(256)) for _ in range(32768)]
    ours = [(shapes[i], shapes[j]) for i, j in picks]
    theirs = [
        (masks[i], masks[j], (places[j][0] - places[i][0], places[j][1] - places[i][1]))
        for i, j in picks
    ]
    return Race(
        lambda: [carom.overlaps(a, b) for a, b in ours].count(False),
        lambda: [a.overlap(b, offset) for a, b, offset in theirs].count(None),
        len(picks),
    )


def tile_moves(rng: random.Random) -> Race:
    """200 characters walk, fall and jump on 16 px tiles, a quarter of them solid."""
    side = 128
    edge = (0, side - 1)
    rows = [
        [x in edge or y in edge or rng.random() < 0.25 for x in range(side)] for y in range(side)
    ]
    tiles = {
        (x, y): pygame.FRect(x * 16, y * 16, 16, 16)
        for y in range(side)
        for x in range(side)
        if rows[y][x]
    }
    free = [(x, y) for y in range(side - 1) for x in range(side) if not rows[y][x] | rows[y + 1][x]]
    rects = [pygame.FRect(x * 16 + 2, y * 16 + 2, 12, 28) for x, y in rng.sample(free, 200)]
    world = carom.World()
    world.add(carom.Tiles(rows), layer="wall", fixed=True)
    heroes = [world.add_character(rect, layer="hero", hits="wall") for rect in rects]
    paces = [rng.choice((-1.5, 1.5)) for _ in rects]
    moves = [
        (i, (pace if frame < 40 else -pace, -4.0 if (frame + i) % 40 < 8 else 3.0))
        for frame in range(80)
        for i, pace in enumerate(paces)
    ]

    def tiles_near(rect: pygame.FRect) -> list[pygame.FRect]:
        near = []
        for y in range(int(rect.top // 16), int(rect.bottom // 16) + 1):
            for x in range(int(rect.left // 16), int(rect.right // 16) + 1):
                if (x, y) in tiles:
                    near.append(tiles[x, y])
        return near

    def move_by_axes(rect: pygame.FRect, delta: tuple[float, float]) -> None:
        dx, dy = delta
        rect.x += dx
        for tile in tiles_near(rect):
            if rect.colliderect(tile):
                if dx > 0:
                    rect.right = tile.left
                else:
                    rect.left = tile.right
        rect.y += dy
        for tile in tiles_near(rect):
            if rect.colliderect(tile):
                if dy > 0:
                    rect.bottom = tile.top
                else:
                    rect.top = tile.bottom

    def ours() -> None:
        for i, delta in moves:
            heroes[i].move(delta)

    def theirs() -> None:
        for i, delta in moves:
            move_by_axes(rects[i], delta)

    return Race(ours, theirs, len(moves), rounds=7, comparable=False)


def discs(rng: random.Random) -> Race:
    """Elastic discs of radius 6, one to each 24 x 24 px, at up to 4 px a frame on each axis."""
    centers = [(x * 24 + 12, y * 24 + 12) for x in range(100) for y in range(100)]
    velocities = [(rng.uniform(-240, 240), rng.uniform(-240, 240)) for _ in centers]
    world, space = carom.World(), pymunk.Space()
    space.use_spatial_hash(24, 100_000)
    world.add_many(carom.Circle((0, 0), 6), centers, velocities, on_hit="bounce")
    for wall in [
        (-50, -50, 50, 2500),
        (2400, -50, 50, 2500),
        (0, -50, 2400, 50),
        (0, 2400, 2400, 50),
    ]:
        world.add(wall, fixed=True)
        space.add(pymunk.Poly(space.static_body, carom.Box(wall).vertices()))
    for center, velocity in zip(centers, velocities, strict=True):
        body = pymunk.Body(1, float("inf"))
        body.position, body.velocity = center, velocity
        space.add(body, pymunk.Circle(body, 6))
    for shape in space.shapes:
        shape.elasticity = 1
    return Race(partial(world.step, 1 / 60), partial(space.step, 1 / 60), 1, 41, comparable=False)


def cases() -> Iterator[tuple[str, str, float, Callable[[random.Random], Race]]]:
    """The name, the peer, the least ratio wanted, and the scene."""
    tests = {"rect": None, "circle": sprite.collide_circle, "mask": sprite.collide_mask}
    ratios = {
        "rect ratio": sprite.collide_rect_ratio(0.8),
        "circle ratio": sprite.collide_circle_ratio(0.8),
    }
    for counts, goal in ((1000, 1000), 100), ((100, 10_000), 100), ((200, 200), 20), ((10, 10), 1):
        for by, collided in (tests if counts == (100, 10_000) else tests | ratios).items():
            name = f"groupcollide {counts[0]} x {counts[1]} by {by}"
            yield name, "pygame", goal, partial(groupcollide, counts, collided)
    for count in 1000, 10:
        for by, collided in tests.items():
            name = f"spritecollide {count} by {by}"
            yield name, "pygame", 2 if count > 10 else 1, partial(spritecollide, count, collided)
    yield "overlapping among 1000", "collidelistall", 10, overlapping
    yield "overlaps, two boxes", "colliderect", 1, box_pairs
    yield "overlaps, two 32 px masks", "Mask.overlap", 2, mask_pairs
    yield "character move on tiles", "x then y", 10, tile_moves
    yield "step 10000 discs", "pymunk", 2, discs


def run_race(race: Race) -> tuple[float, float, bool]:
    """Each side's median seconds for one operation, and whether their answers always agreed."""
    times: tuple[list[float], list[float]] = ([], [])
    agreed = True
    gc.collect()
    for _ in range(race.rounds + 1):
        answers = []
        for run, record in zip((race.ours, race.theirs), times, strict=True):
            start = time.perf_counter()
            answers.append(run())
            record.append((time.perf_counter() - start) / race.operations)
        agreed &= not race.comparable or answers[0] == answers[1]
    return statistics.median(times[0][1:]), statistics.median(times[1][1:]), agreed


def shown(seconds: float) -> str:
    scale, unit = (1e9, "ns") if seconds < 1e-6 else (1e6, "us") if seconds < 1e-3 else (1e3, "ms")
    return f"{seconds * scale:7.1f} {unit}"


def main(words: list[str]) -> bool:
    all_agreed = True
    for name, peer, goal, scene in cases():
        if all(word in f"python {name}" for word in words):
            ours, theirs, agreed = run_race(scene(random.Random(1)))
            verdict = "ANSWERS DIFFER" if not agreed else "MISSED" if theirs < goal * ours else ""
            print(
                f"python {name:41} {shown(ours)}  {peer:15}{shown(theirs)}"
                f"  {theirs / ours:6.1f}x  goal {goal}x {verdict}",
                flush=True,
            )
            all_agreed &= agreed
    return all_agreed


if __name__ == "__main__":
    sys.exit(not main(sys.argv[1:]))
