"""The peer of bench_level.c: for each path on standard input, loads that map with pytmx and prints
how many cells are filled. It stays running, so that Python's start is not timed."""

import sys

import pytmx

print("ready", flush=True)
for line in sys.stdin:
    level = pytmx.TiledMap(line.rstrip("\n"))  # opens no images
    rows = [row for layer in level.layers for row in layer.data]
    print(sum(len(row) - row.count(0) for row in rows), flush=True)
