"""Vectors, shapes, and questions about two of them."""

import copy
import math
import pickle

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import carom
from carom import Box, Circle, Mask, Tiles, Vec

ANCHORS = ["topleft", "midtop", "topright", "midleft", "center", "midright"]
ANCHORS += ["bottomleft", "midbottom", "bottomright"]
eighths = st.integers(-400, 400).map(lambda n: n / 8)
sizes = st.integers(1, 200).map(lambda n: n / 8)
rects = st.tuples(eighths, eighths, sizes, sizes)


def test_vec_is_a_tuple_that_does_arithmetic():
    vec = Vec(3, 4.5)
    assert (vec.x, vec.y) == vec == (3, 4.5)
    assert hash(vec) == hash((3, 4.5))
    assert vec + (1, 1) == (1, 1) + vec == (4, 5.5)  # noqa: RUF005
    assert (vec - [1, 1], (1, 1) - vec, 2 * vec, -vec) == ((2, 3.5), (-2, -3.5), (6, 9), (-3, -4.5))
    assert type(pickle.loads(pickle.dumps(vec))) is type(copy.deepcopy(vec)) is Vec
    with pytest.raises(AttributeError, match="assign a new pair"):
        vec.x = 0
    assert carom.direction(90) == (0, 1)
    assert vec / 2 == (1.5, 2.25)
    with pytest.raises(ZeroDivisionError):
        vec / 0


def test_width_and_height_are_the_size():
    box = Box(1, 2, 3.5, 4)
    for placed in box, carom.World().add(box):
        assert (placed.width, placed.height) == placed.size == (3.5, 4)


@pytest.mark.parametrize(
    "rows",
    [np.eye(2), np.eye(2, dtype=bool), np.eye(2, dtype=np.int64), [list("#."), list(".#")]],
)
def test_rows_of_any_numbers_or_of_characters(rows):
    for grid in Tiles(rows), Mask(rows):
        assert [grid.get((x, y)) for y in range(2) for x in range(2)] == [1, 0, 0, 1]


@pytest.mark.parametrize("kind", [*"dfebBhHiIlLqQ", ">i4", object])
def test_arrays_of_any_numbers_read_as_lists_do(kind):
    table = np.array([[0, 1, 2, 100], [7, 7, 9, 1], [3, 0, 1, 1]], kind)[::-1]
    for make, array in (Tiles, table), (Mask, table.T), (carom.Compound, table):
        made = [
            [part.shape.bounds for part in make(each).parts()] for each in (array, array.tolist())
        ]
        assert made[0] == made[1]
    points = table[:, 1::2]
    assert carom.Polygon(points).vertices() == carom.Polygon(points.tolist()).vertices()


def test_a_vec_that_dies_leaves_its_numbers_alone():
    box = Box(1.5, 2.5, 1, 1)
    x, kept = box.topleft.x, [box.topleft for _ in range(99)]
    assert {box.center for _ in range(99)} == {(2, 3)}
    assert (x, set(kept)) == (1.5, {(1.5, 2.5)})


@pytest.mark.parametrize("half", [(0, 8, 16, 8), [(0, 8, 16, 8)], np.array([[0, 8, 16, 8]])])
def test_a_kind_of_tile_may_be_a_rectangle(half):
    (box,) = Tiles(["_"], kinds={"_": half}).rectangles()
    assert box.bounds == (0, 8, 16, 8)


def test_every_way_to_make_a_box():
    made = [Box(1, 2, 3, 4), Box((1, 2, 3, 4)), Box((1, 2), (3, 4)), Box(np.array([1, 2, 3, 4]))]
    made += [Box(size=(3, 4), midbottom=(2.5, 6)), Box(Box(1, 2, 3, 4)), Box(1, 2, 3, 4, radius=1)]
    assert {box.bounds for box in made} == {(1, 2, 3, 4)}
    assert Box(0, 0, 32, 32).inset(8, 4, 8).bounds == (8, 4, 16, 28)


@given(rects, st.sampled_from(ANCHORS), eighths, eighths)
def test_anchors_read_back_on_shapes_and_bodies(rect, anchor, x, y):
    assert getattr(Box(rect).placed(**{anchor: (x, y)}), anchor) == (x, y)
    for thing in Box(rect), carom.World().add(rect):
        setattr(thing, anchor, (x, y))
        assert getattr(thing, anchor) == (x, y)
        thing.right = x
        thing.centery = y
        assert (thing.midright, thing.size) == ((x, y), rect[2:])


def test_the_rect_for_drawing_floors():
    assert Box(-0.5, 1.75, 12, 27.5).rect == (-1, 1, 12, 28)
    assert {Box(x / 10, 0, 12, 28).rect[2:] for x in range(100)} == {(12, 28)}


@given(rects, rects)
def test_boxes_overlap_as_their_intervals_do(a, b):
    shared = [min(a[i] + a[i + 2], b[i] + b[i + 2]) - max(a[i], b[i]) for i in (0, 1)]
    expected = min(shared) > 0
    assert carom.overlaps(a, Box(b)) is expected
    assert (carom.contact(a, b) is not None) is (carom.overlap_point(a, b) is not None) is expected
    assert carom.overlap_area(a, b) == pytest.approx(math.prod(shared) if expected else 0)


def test_pair_queries():
    wall = Box(10, -5, 2, 10)
    contact = carom.contact(Circle((9, 0), 2), wall)
    assert (contact.normal, contact.depth, contact.point) == ((-1, 0), 1, (10, 0))
    gap = carom.distance(Circle((0, 0), 2), wall)
    assert (gap.distance, gap.point_a, gap.point_b) == (8, (2, 0), (10, 0))
    hit = carom.sweep(Circle((0, 0), 2), (8, 0), wall, b_delta=(-8, 0))
    assert hit
    assert (hit.time, hit.point, hit.normal, hit.body) == (0.5, (6, 0), (-1, 0), None)
    assert carom.raycast((11, 0), (50, 0), wall).inside
    assert carom.raycast((0, 9), (50, 9), wall) is None
    assert carom.contains(wall, (10, 5))
    apart = carom.separate(Box(0, 0, 11, 1), wall, 1, 3)
    assert (apart.a_move, apart.b_move) == ((-0.75, 0), (0.25, 0))
    assert repr(gap) == "carom.Gap(distance=8.0, point_a=(2.0, 0.0), point_b=(10.0, 0.0))"


def test_every_kind_is_hit():
    kinds = [
        carom.Segment((10, -5), (10, 5)),
        carom.Capsule((12, -5), (12, 5), 2),
        carom.Polygon(np.array([(10, -5), (20, -5), (15, 0), (20, 5), (10, 5)], np.float32)),
        carom.Chain([(10, -5), (10, 5), (20, 5)]),
        carom.Ellipse((14, 0), (4, 9)),
        carom.Compound([Circle((50, 0), 1), (10, -5, 1, 10)]),
        Mask(["##"] * 4, (10, -2)),
        Tiles(["#"], 8, (10, -4)),
    ]
    for shape in kinds:
        assert carom.raycast((0, 0), (100, 0), shape).point == pytest.approx((10, 0)), shape
        assert type(shape.moved((1, 0))) is type(copy.deepcopy(shape)) is type(shape)
    assert carom.raycast((0, 0), (100, 0), kinds[5]).part == 1
    assert carom.Point((3, 4)).vertices() == [(3, 4)]
    assert Box(0, 0, 4, 2).rotated(90, pivot=(0, 0)).bounds == (-2, 0, 2, 4)
    ledge = carom.Compound([(0, 0, 9, 1)], one_ways=[True])
    assert ledge.parts()[0].one_way == (0, -1)
    assert (len(ledge.outlines()), len(ledge.outlines(one_ways=True))) == (0, 1)


@given(st.integers(1, 70), st.integers(1, 5), st.randoms(use_true_random=False))
def test_every_source_gives_the_same_mask(width, height, rng):
    solid = np.array([[rng.random() < 0.5 for _ in range(width)] for _ in range(height)])
    rgba = np.zeros((height, width, 4), np.uint8)
    rgba[..., 3] = np.where(solid, 128, 127)
    text = ["".join(".#"[int(pixel)] for pixel in row) for row in solid]
    backward = solid[::-1, ::-1].copy()[::-1, ::-1]
    for source in (
        solid,
        solid.astype(float),
        solid.tolist(),
        text,
        rgba,
        backward,
        solid.T.copy().T,
    ):
        assert Mask(source).read() == (solid * np.uint8(255)).tobytes()
    assert Mask(rgba[..., 3], threshold=127).count == Mask(solid * 7, color_key=0).count
    assert Mask(text, region=(0, 0, width, 1)).count == solid[0].sum()


def test_mask_edits_copy_on_write():
    ground = Mask(Box(0, 0, 20, 10))
    before = ground.copy()
    body = carom.World().add(ground)
    edit = ground.carve((2, 0, 3, 4))
    assert (edit.count, edit.region) == (12, (2, 0, 3, 4))
    assert (ground.count, before.count, body.shape.count) == (188, 200, 200)
    assert not ground.get((2, 0))
    assert ground.flipped(flip_x=True).get((2, 0))
    assert ground.scaled((40, 20)).count == 4 * 188
    assert ground.rotated(90).size == (10, 20)
    assert before.normal((10, 0), 3) == (0, -1)
    assert ground.fill(before).count == 12
    assert body.carve(body).count == ground.carve(ground).count == 200
    assert body.fill((1, 1, 2, 2)).region == body.shape.solid_region == (1, 1, 2, 2)


def test_tiles():
    slope = carom.Polygon([(0, 8), (8, 0), (8, 8)])
    tiles = Tiles([".-.", "/##"], (8, 8), kinds={"/": slope}, one_ways={"-": True})
    assert (tiles.columns, tiles.rows, tiles.tile_size) == (3, 2, (8, 8))
    assert carom.raycast((2, 0), (2, 20), tiles).point == pytest.approx((2, 14))
    assert carom.raycast((12, -5), (12, 20), tiles).cell == (1, 0)
    assert [box.bounds for box in tiles.rectangles()] == [(8, 8, 16, 8)]
    assert tiles.cell_at((-1, 9)) == (-1, 1)
    tiles.set((0, 1), ord("/") | Tiles.FLIP_X)
    assert carom.raycast((2, 0), (2, 20), tiles).point == pytest.approx((2, 10))
    numbers = Tiles(np.array([[0, 2]]), kinds={2: [Box(0, 8, 16, 8)]})
    assert (numbers.get((1, 0)), numbers.parts()[0].shape.bounds) == (2, (16, 8, 16, 8))


def test_time_of_impact_and_the_watcher():
    ball, floor = Circle((0, 0), 1), Box(-50, 9, 100, 1)
    fall = carom.Motion(acceleration=(0, 4))
    assert carom.time_of_impact(ball, fall, floor, None, 5).time == pytest.approx(2)
    assert carom.time_of_impact(ball, fall, floor, None, 1) is None
    assert ball.after(fall, 2).center == (0, 8)
    for path in lambda t: (0, 4 * t), lambda t: ((0, 4 * t), 0):
        glide = carom.Motion(path=path, max_speed=4)
        assert carom.time_of_impact(ball, glide, floor, None, 5).time == pytest.approx(2)

    watcher = carom.Watcher()
    assert watcher.watch(ball, floor, 0) is None
    assert watcher.distance == 8
    fix = watcher.watch(ball.moved((0, 32)), floor, 1)
    assert (fix.impact.time, *fix.a.center) == pytest.approx((0.25, 0, 8))
    assert (*fix.a_velocity, *fix.b_velocity) == pytest.approx((0, 32, 0, 0))


BOX = Box(0, 0, 1, 1)


@pytest.mark.parametrize(
    ("error", "words", "call"),
    [
        (TypeError, "y must be a number, not str", lambda: Box(0, "1", 1, 1)),
        (TypeError, "Box.. takes", lambda: Box(0, 0, 1)),
        (TypeError, "one anchor", lambda: Box(size=(1, 1), center=(0, 0), midtop=(0, 0))),
        (TypeError, "'centre'", lambda: Box(size=(1, 1), centre=(0, 0))),
        (TypeError, "center must be a pair", lambda: Circle((1, 2, 3), 1)),
        (TypeError, "needs the argument 'radius'", lambda: Circle((1, 2))),
        (TypeError, "two values for 'center'", lambda: Circle((1, 2), center=1)),
        (TypeError, "b must be a shape", lambda: carom.overlaps(BOX, None)),
        (TypeError, r"overlaps\(a, b\) takes at most 2", lambda: carom.overlaps(BOX, BOX, BOX)),
        (TypeError, "each of points", lambda: carom.Polygon([1, 2, 3])),
        (TypeError, "list of rows", lambda: Tiles("##")),
        (TypeError, "source must be a Surface", lambda: Mask(7)),
        (TypeError, "a_motion must be", lambda: carom.time_of_impact(BOX, (1, 0), BOX, None, 1)),
        (ValueError, "^w is -1", lambda: Box(0, 0, -1, 1)),
        (ValueError, "^size.y is -1", lambda: Box(size=(1, -1))),
        (ValueError, "^radius is -1", lambda: Circle((0, 0), -1)),
        (ValueError, r"^len\(points\) is 2", lambda: carom.Polygon([(0, 0), (1, 1)])),
        (ValueError, "each cell of rows must be a whole", lambda: Tiles([[0.5]])),
        (ValueError, "source holds 'x'", lambda: Mask([["x"]])),
        (ValueError, "center must be within.*nan", lambda: Circle((math.nan, 0), 1)),
        (ValueError, "radius must be within", lambda: Circle((0, 0), 10**400)),
        (ValueError, "a has a negative size", lambda: carom.overlaps((0, 0, -1, 1), BOX)),
        (ValueError, "cross", lambda: carom.Polygon([(0, 0), (4, 4), (4, 0), (0, 3)])),
        (ValueError, "row 1 of rows", lambda: Tiles(["##", "#"])),
        (ValueError, "'P'", lambda: Tiles(["#P"])),
        (ValueError, "each cell of rows", lambda: Tiles([[-1]])),
        (ValueError, "each cell of rows", lambda: Tiles(np.array([[1, 70000]]))),
        (ValueError, "each pixel of source.*nan", lambda: Mask(np.array([[0, np.nan]]))),
        (ValueError, "each of shapes has a negative", lambda: carom.Compound(-np.ones((1, 4)))),
        (ValueError, "columns", lambda: Mask(["#" * 40000])),
        (ValueError, "region", lambda: Mask(["#"]).read((0, 0, 9, 9))),
        (ValueError, "whole", lambda: Mask(["#"]).get((0.5, 0))),
        (ValueError, "upright", lambda: Tiles(["#"]).rotated(10)),
        (ValueError, "entry for each", lambda: carom.Compound([BOX], one_ways=[])),
    ],
)
def test_errors_name_the_argument(error, words, call):
    with pytest.raises(error, match=words):
        call()
    assert carom.contains(BOX, (9, 9)) is False  # no error lingers
