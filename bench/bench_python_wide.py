"""Every call of the Python package, on tiny inputs and on large ones, with no peer.

The arguments are a filter, as in bench_python.py. A tiny call shows its median time. A large one
shows its median and its worst round, the first included.
"""

import gc
import statistics
import sys
import timeit
from pathlib import Path
from typing import Any

import numpy as np
import pygame
from bench_python import shown

sys.path.append(str(Path(__file__).parents[1] / "tests" / "python"))
from calls import PUBLIC, all_calls, scene

# A title, the values of n, a scene and its statements. The scene is built for each n,
# and its statements are then timed in turn.
LARGE = [
    (
        "world",
        (10_000, 1_000_000),
        """
places = rng.uniform(0, 40 * n**0.5, (n, 2))
wholes, pairs = places.astype(np.int64), list(zip(*places.T.tolist()))
table = np.column_stack([places, np.full((n, 2), 8.0)])
rects = tuple(pygame.Rect(at, (8, 8)) for at in pairs)
pairs, disc, view = tuple(pairs), Circle((0, 0), 4), (0, 0, 4000, 4000)
world = World()
batch = world.add_many(disc, places, velocity=(60, 0), hits=[])
saved, flags = world.snapshot(), np.arange(n) % 100 == 0
""",
        """
World().add_many(disc, places).remove()
World().add_many(disc, wholes).remove()
World().add_many(disc, pairs).remove()
World().add_many(rects).remove()
World().add_many(table).remove()
batch.center
batch.center = places
batch.velocity = wholes % 60
list(batch.topleft)
gc.collect()
world.step(1 / 60)
world.add_many(disc, places[flags], into=batch); batch.remove(np.arange(len(batch)) % 101 == 0)
world.add_many([disc], into=batch); batch[-1].remove(); len(batch)
world.snapshot(saved)
world.restore(saved); len(batch)
world.overlapping(view)
world.bodies()
gc.collect()  # now that each body has an object
""",
    ),
    (
        "grids",
        (64, 2048),
        """
solid = rng.random((n // 8, n // 8)).repeat(8, 0).repeat(8, 1) < 0.3
wholes, reals, rows = solid.astype(np.int64), solid.astype(float), solid.astype(int).tolist()
text = [row.tobytes().decode() for row in np.where(solid, ord("#"), ord(".")).astype(np.uint8)]
surface = pygame.Surface((n, n), pygame.SRCALPHA)
pygame.surfarray.pixels_alpha(surface)[:] = solid.T * 255
bits, mask, tiles = pygame.mask.from_surface(surface), Mask(solid), Tiles(text, 4)
""",
        """
Mask(solid)
Mask(wholes)
Mask(reals)
Mask(rows)
Mask(text)
Mask(bits)
Mask(surface)
Mask(surface, region=(0, 0, 32, 32))
Tiles(solid, 4)
Tiles(wholes, 4)
Tiles(rows, 4)
Tiles(text, 4)
mask.read()
tiles.rectangles()
tiles.parts()
tiles.outlines()
""",
    ),
    (
        "obstacles",
        (10, 1000),
        """
rects = [pygame.Rect(16 * (i % 40), 32 + 16 * (i // 40), 16, 16) for i in range(n)]
group, hero = pygame.sprite.Group(), pygame.Rect(20, 4, 12, 28)
for rect in rects:
    pygame.sprite.Sprite(group).rect = rect
""",
        """
for dx in 1.5, -1.5: move(hero, (dx, 3), rects)
for dx in 1.5, -1.5: move(hero, (dx, 3), group)
""",
    ),
]


def time_tiny(statement: str) -> float:
    timer = timeit.Timer(statement, "gc.enable()", globals=scene() | {"gc": gc})
    count = int(2e-4 / (timer.timeit(20) / 20)) + 1
    return statistics.median(timer.repeat(5, count)) / count


def time_large(title: str, n: int, setup: str, statements: list[str]) -> None:
    names: dict[str, Any] = PUBLIC | {"np": np, "pygame": pygame, "gc": gc, "n": n}
    names["rng"] = np.random.default_rng(1)
    exec(setup, names)
    for statement in statements:
        gc.collect()
        timer = timeit.Timer(statement, "gc.enable()", globals=names)
        times = [timer.timeit(1)]
        times += timer.repeat(2 if times[0] > 0.01 else 14, 1)
        median, worst = shown(statistics.median(times)), shown(max(times))
        print(f"python wide {title} {n:<8}{median}  worst {worst}  {statement[:70]}", flush=True)


def main(words: list[str]) -> None:
    def wanted(name: str) -> bool:
        return all(word in f"python wide {name}" for word in words)

    for statement in all_calls():
        if wanted(f"tiny {statement}"):
            print(f"python wide tiny {shown(time_tiny(statement))}  {statement[:70]}")
    for title, sizes, setup, text in LARGE:
        for n in sizes:
            if chosen := [each for each in text.split("\n")[1:-1] if wanted(f"{title} {n} {each}")]:
                time_large(title, n, setup, chosen)


if __name__ == "__main__":
    main(sys.argv[1:])
