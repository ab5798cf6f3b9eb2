"""Worlds: bodies, queries, motion, batches, the index and drawing."""

from array import array

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import carom
from carom import Box, Circle

whole = st.integers(0, 60)
rects = st.tuples(whole, whole, st.integers(1, 20), st.integers(1, 20))


@pytest.fixture
def world():
    return carom.World()


def test_options_are_attributes(world):
    other = world.add((0, 0, 1, 1))
    assert (other.layer, other.hits, other.one_way, other.owner) == ("default", None, None, None)
    options = {"owner": object(), "layer": {"a", "b"}, "hits": {"a"}, "ignore": other}
    options |= {"one_way": (1, 0), "pushable": True, "velocity": (1, 2), "acceleration": (3, 4)}
    options |= {"on_hit": "bounce", "restitution": 0, "mass": 2, "friction": 5}
    given_at_once, set_later = world.add(other, **options), world.add(other)
    for name, value in options.items():
        setattr(set_later, name, value)
    for body in given_at_once, set_later:
        assert {name: getattr(body, name) for name in options} == options

    options = {"up": (0, 1), "floor_angle": 0, "step_height": 3, "nudge": 2, "max_speed": 9}
    options |= {"max_fall_speed": None, "top_down": True, "whole_pixels": True}
    hero = world.add_character((0, 0, 8, 8), **options)
    assert {name: getattr(hero, name) for name in options} == options
    hero.max_speed = None
    assert (hero.max_speed, hero.step_height) == (None, 3)


@given(st.lists(st.tuples(rects, st.sampled_from("ab")), max_size=30), rects)
def test_queries_equal_brute_force(scene, probe):
    world = carom.World()
    bodies = [world.add(rect, layer=layer) for rect, layer in scene]
    assert world.bodies() == bodies
    assert world.overlapping(probe) == [b for b in bodies if carom.overlaps(probe, b)]
    expected = [b for b in bodies if b.layer == "a" and carom.contains(b, probe[:2])]
    assert world.at(probe[:2], layer="a") == expected
    assert world.pairs() == [
        (a, b) for i, a in enumerate(bodies) for b in bodies[i + 1 :] if carom.overlaps(a, b)
    ]
    index = carom.Index()
    for i, body in enumerate(bodies):
        index.set(i, body)
    assert index.query(probe) == [
        i for i, b in enumerate(bodies) if carom.distance(probe, b).distance == 0
    ]


def test_rays_sweeps_and_filters(world):
    fog = world.add((5, 0, 1, 9), sensor=True)
    near, far = world.add((10, 0, 1, 9), layer="glass"), world.add((20, 0, 1, 9), layer="wall")
    world.prepare()
    ray = (0, 4), (40, 4)
    assert world.raycast(*ray).body is near
    assert world.raycast(*ray, sensors=True).body is fog
    assert world.raycast(*ray, layer="wall").body is world.raycast(*ray, ignore=near).body is far
    assert [hit.time for hit in world.raycast_all(*ray)] == [0.25, 0.5]
    assert world.raycast_any(*ray)
    assert not world.raycast_any(*ray, layer="never used")
    assert world.sweep(near, (40, 0)).body is far
    assert [hit.body for hit in world.sweep_all(Circle((0, 4), 1), (40, 0))] == [near, far]
    nearest = world.nearest((0, 4), sensors=False)
    assert (nearest.body, nearest.distance, nearest.point) == (near, 10, (10, 4))
    assert world.nearest((0, 0), layer=[]) is None
    assert world.overlapping(near) == []


def test_long_answers_are_whole(world):
    batch = world.add_many(Circle((0, 0), 0.25), [(x, 0) for x in range(9000)])
    assert world.overlapping((-1, -1, 9002, 2)) == list(batch)
    assert [hit.body for hit in world.raycast_all((-1, 0), (9000, 0))] == list(batch)


def test_move(world):
    floor = world.add((0, 100, 400, 1))
    ball = world.add(Circle((50, 0), 4))
    assert ball.move((30, 960), stop=True, dry_run=True).moved == (3, 96)
    move = ball.move((30, 960))
    assert (ball.center, move.path, move.stuck) == ((80, 96), [(3, 96), (30, 96)], False)
    floor.remove()
    assert [(hit.body, hit.normal) for hit in move.hits] == [(floor, (0, -1))]


def test_character(world):
    ground = world.add(carom.Tiles(["#...", "#...", "####"]), fixed=True)
    ledge = world.add((16, 0, 48, 2), one_way=True)
    hero = world.add_character(Box(size=(12, 20), midbottom=(40, -10)))
    for _ in range(30):
        move = hero.move_and_slide(1 / 60, acceleration=(0, 900))
    assert move.on_floor
    assert (hero.floor, hero.bottom, hero.velocity, hero.air_time) == (ledge, 0, (0, 0), 0)
    assert hero.drop_through()
    hero.move((0, 100))
    hero.move((-100, 0))
    assert (hero.on_floor, hero.on_wall, hero.on_ceiling, hero.wall_side) == (True, True, False, -1)
    assert (hero.wall, hero.wall_normal, hero.floor_normal) == (ground, (1, 0), (0, -1))
    assert hero.floor_cell == (1, 2)
    assert hero.probe("foot", 1).body is ground
    assert hero.try_shape(Box(size=(12, 8)))
    assert not hero.try_shape(Box(size=(40, 8)))
    hero.set_frame(Circle((0, 0), 2), "midbottom")
    assert hero.midbottom == (22, 32)
    ground.set_tile((1, 2), ".")
    assert not hero.on_floor


def test_push_carries_and_crushes(world):
    roof, lift = world.add((0, -10, 50, 10)), world.add((0, 30, 50, 5))
    hero = world.add_character((10, 10, 10, 20))
    assert lift.push((4, 0), seconds=0.5).crushed == []
    assert (hero.left, hero.floor_velocity) == (14, (8, 0))
    push = lift.push((0, -13))
    assert [(c.body, c.against, c.depth) for c in push.crushed] == [(hero, roof, 3)]
    assert (push.hits[0].body, push.hits[0].hit.body) == (hero, roof)


def test_step(world):
    cue = world.add(Circle((0, 0), 1), velocity=(16, 0), on_hit="bounce")
    ball = world.add(Circle((10, 0), 1), on_hit="bounce")
    [hit] = world.step(1)
    assert ({hit.a, hit.b}, hit.time, hit.point, hit.speed) == ({cue, ball}, 0.5, (9, 0), 16)
    assert (cue.velocity, ball.center, world.waiting) == ((0, 0), (18, 0), [])
    assert not world.is_at_rest()


def test_batches(world):
    centers = np.array([[0.0, 0], [10, 0], [20, 0]])
    bullets = world.add_many(Circle((0, 0), 1), centers, centers / 10, owner="enemy")
    assert world.add_many([(29, -1, 2, 2)], into=bullets) is bullets
    world.step(1)
    assert list(bullets.center) == [(0, 0), (11, 0), (22, 0), (30, 0)]
    places = np.asarray(bullets.topleft)
    assert (places.shape, places.dtype) == ((4, 2), np.float64)
    bullets.topleft = (places + 1)[::-1]
    bullets.acceleration = [(0, 1)] * 4
    bullets.velocity = memoryview(array("f", range(8))).cast("B").cast("f", (4, 2))
    assert (bullets[0].topleft, bullets[-1].velocity, bullets[0].owner) == (
        (30, 0),
        (6, 7),
        "enemy",
    )

    first = bullets[0]
    assert first is bullets[0]
    assert bullets.remove(np.array([True, False, False, False])) == 1
    assert bullets.remove([0, 0, 1]) == 1
    stranger = world.add((0, 0, 1, 1))
    assert (len(bullets), first in bullets, stranger in bullets) == (2, False, False)
    bullets.set_shapes([(0, 0, 2, 2), Circle((5, 5), 1)])
    assert list(bullets.center) == [(1, 1), (5, 5)]
    assert [bullet.remove() for bullet in bullets] == [True, True]
    assert np.asarray(bullets.center).shape == (0, 2)


def test_a_failed_bulk_call_changes_nothing(world):
    batch = world.add_many([(0, 0, 1, 1), (5, 5, 1, 1)])
    for bad in np.array([[9, 9], [np.nan, 0]]), [(9, 9)]:
        with pytest.raises(ValueError, match=r"\[1\]|entry for each"):
            batch.center = bad
        with pytest.raises(ValueError, match="velocities"):
            world.add_many(Circle((0, 0), 1), [(0, 0), (1, 1)], bad)
    with pytest.raises(TypeError, match="each of where must be a boolean"):
        batch.remove(world.bodies())
    assert [body.topleft for body in world.bodies()] == [(0, 0), (5, 5)]


def test_a_removed_body_raises_and_keeps_its_owner(world):
    body = world.add_character((0, 0, 1, 1), owner="hero")
    assert (body.remove(), body.remove()) == (True, False)
    world.add((0, 0, 1, 1))  # takes its place
    assert (body.exists, body.owner, body.world) == (False, "hero", world)
    for use in (
        lambda: body.center,
        lambda: body.on_floor,
        lambda: body.move((1, 0)),
        lambda: setattr(body, "layer", "ghost"),
        lambda: carom.overlaps(body, body),
        lambda: world.at((0, 0), ignore=body),
    ):
        with pytest.raises(carom.RemovedBodyError):
            use()


@pytest.mark.parametrize(
    ("error", "words", "options"),
    [
        (TypeError, "'up' is an option of add_character", {"up": (0, 1)}),
        (TypeError, "layer must be a name", {"layer": 3}),
        (TypeError, "ignore must be a Body", {"ignore": 3}),
        (ValueError, "another world", {"ignore": carom.World().add((0, 0, 1, 1))}),
        (ValueError, "mass must be over 0", {"mass": 0}),
        (ValueError, "^restitution", {"restitution": 2}),
        (ValueError, "'stop', 'bounce'", {"on_hit": "slide"}),
        (ValueError, "at most 32", {"hits": [str(i) for i in range(32)]}),
    ],
)
def test_bad_options(world, error, words, options):
    with pytest.raises(error, match=words):
        world.add((0, 0, 1, 1), **options)
    assert world.bodies() == []


def test_a_character_refuses_an_acceleration_that_it_would_not_use(world):
    with pytest.raises(TypeError, match="move_and_slide"):
        world.add_character((0, 0, 1, 1), acceleration=(0, 900))
    with pytest.raises(TypeError, match="move_and_slide"):
        world.add_character((0, 0, 1, 1)).acceleration = (0, 900)


def test_help_shows_what_attributes_mean():
    assert carom.Body.owner.__doc__ == "Any object of yours, such as the sprite."
    assert carom.Body.rect.__doc__.startswith("Whole numbers for drawing")
    assert carom.Body.shape.__doc__ == "A copy of its shape, where it stands."


def test_time_is_named_as_here(world):
    with pytest.raises(ValueError, match=r"^dt is -1"):
        world.step(-1)


def test_index():
    index = carom.Index("bvh", simd="scalar")
    for i in range(3):
        index.set(i, (10 * i, 0, 10, 10))
    assert index.pairs() == [(0, 1), (1, 2)]
    assert (index.remove(1), index.remove(1)) == (True, False)
    assert index.query_along((-5, 5, 0, 0), (100, 0)) == [0, 2]
    assert index.cells((0, 0, 99, 99))[0][1] == 0
    assert index.test_count > 0
    assert carom.simd_name("scalar") == "scalar"


def test_camera_and_marks(world):
    assert carom.Camera((200, 100), zoom=2).view == (0, 0, 100, 50)
    camera = carom.Camera((200, 100), center=(0, 0), zoom=2)
    assert (camera.to_screen((5, 5)), camera.to_world((0, 0))) == ((110, 60), (-50, -25))
    ball = world.add(Circle((0, 0), 4), sensor=True)
    [mark] = camera.draw_world(world)
    assert (mark.kind, mark.points, mark.radius, mark.body) == ("circle", [(100, 50)], 8, ball)
    assert mark.color == carom.role_color(mark.role) == carom.role_color("sensor")
    assert [m.kind for m in camera.draw_shape((0, 0, 5, 5), "fixed")] == ["polygon"]
    assert [m.role for m in camera.draw_trail([(0, 0), (5, 5)])] == ["trail"]
    hits = [None, carom.raycast((-9, 0), (0, 0), ball)]
    assert {m.role for m in camera.draw_hits(hits)} == {"contact", "normal"}
    camera.fit((0, 0, 20, 10))
    assert (camera.center, camera.zoom) == ((10, 5), 10)
    with pytest.raises(ValueError, match="zoom"):
        camera.zoom = 0


def test_sensor_events_name_removed_bodies(world):
    coins = world.add_many(Circle((0, 0), 1), [(10, 0), (20, 0)], sensor=True, owner="coin")
    hero = world.add(Circle((0, 0), 1), owner="hero")
    hero.move((20, 0))
    assert (hero.sensors(), coins[1].bodies(), coins[1].holds(hero)) == ([coins[1]], [hero], True)
    coins.remove()
    world.add_many([(99, 0, 1, 1)] * 2)  # these take their places
    events = world.sensor_events()
    assert [event.entered for event in events] == [True, False, True, False]
    assert {(event.sensor.owner, event.sensor.exists, event.body) for event in events} == {
        ("coin", False, hero)
    }
    assert events[0].sensor is events[1].sensor is not events[2].sensor
    assert (world.sensor_events(), world.dropped) == ([], 0)


def test_absolute_motion_and_trails(world):
    slow, fast = world.add(carom.Point((0, 0))), world.add(carom.Point((30, 0)))
    slow.pace, fast.pace = (1, 0), (-10, 0)
    fast.keep_trail()
    met = world.pace(5)[0]
    assert {met.body, met.hit.body} == {slow, fast}
    assert (fast.trail.points[0], fast.trail.points[-1]) == ((30, 0), fast.center)

    pacer = carom.Pacer((2.5, -1))
    assert list(pacer.advance(1)) == [(1, 0), (1, 0), (0, -1)]
    assert pacer.fraction == pytest.approx((0.5, 0))
    with pytest.raises(ValueError, match="seconds is -1"):
        list(pacer.advance(-1))


def test_clock():
    clock = carom.Clock(tick=0.25, max_ticks=4)
    ticks = clock.advance(0.625)
    assert (ticks.count, ticks.seconds, ticks.blend, clock.blend) == (2, 0.25, 0.5, 0.5)
    assert clock.advance(10).count == 4
    clock.scale = 0
    assert clock.advance(10).count == 0
    with pytest.raises(ValueError, match="tick must be over 0"):
        carom.Clock(0)


def test_snapshots_bring_back_bodies_owners_batches_and_events(world):
    zone = world.add((0, 0, 99, 99), sensor=True)
    ghost = world.add((1, 1, 1, 1), owner="ghost")
    ghost.remove()
    hero = world.add_character((5, 5, 1, 1), owner="hero")
    batch = world.add_many(Circle((0, 0), 1), [(200, 0), (300, 0), (400, 0)], velocity=(1, 0))
    saved, checksum = world.snapshot(), world.checksum()

    def play():
        world.step(1)
        hero.owner = "villain"
        hero.remove()
        batch.remove([False, True, False])
        world.add_many([(0, 500, 1, 1)], into=batch)
        events = [(event.entered, event.sensor, event.body) for event in world.sensor_events()]
        return world.add((9, 9, 1, 1)), events, list(batch.center), world.checksum()

    first = batch[0]
    newcomer, *outcome = play()
    world.restore(saved)
    assert (world.checksum(), hero.owner, zone.bodies()) == (checksum, "hero", [hero])
    assert (list(batch.center), batch[0] is first) == ([(200, 0), (300, 0), (400, 0)], True)
    successor, *again = play()
    assert again == outcome
    assert again[0][0] == (True, zone, ghost)
    assert (newcomer.exists, successor.exists) == (False, True)  # though they share a handle

    assert world.snapshot(into=saved) is saved
    successor.remove()
    world.restore(saved)
    assert successor.exists
    with pytest.raises(ValueError, match="another world"):
        carom.World().restore(saved)


@given(st.randoms(use_true_random=True))
def test_rollback_in_any_order_equals_a_list(rng):
    world, saves = carom.World(), []
    world.add((0, 0, 99, 99), sensor=True)
    batches, owners = [world.add_many([]), world.add_many([])], [[], []]
    for turn in range(60):
        deed, k = rng.randrange(7), rng.randrange(2)
        at = rng.randrange(len(owners[k])) if owners[k] else None
        if deed < 2:
            world.add_many([(1, 1, 1, 1)] * (deed + 1), into=batches[k], owner=turn)
            owners[k] += [turn] * (deed + 1)
        elif deed == 2 and at is not None:
            batches[k].remove([i == at for i in range(len(owners[k]))])
            del owners[k][at]
        elif deed == 3 and at is not None:
            owners[k][at] = batches[k][at].owner = -turn
        elif deed == 4:
            reused = saves.pop(0)[0] if len(saves) > 2 else None
            saves.append((world.snapshot(reused), [each.copy() for each in owners]))
        elif deed == 5 and saves:
            saved, then = rng.choice(saves)
            world.restore(saved)
            owners = [each.copy() for each in then]
        else:
            assert [body.owner for body in batches[k]] == owners[k]
    assert [[body.owner for body in batch] for batch in batches] == owners


def test_a_restored_owner_outlasts_removal(world):
    body = world.add((0, 0, 1, 1), owner="then")
    saved = world.snapshot()
    body.owner = "since"
    world.restore(saved)
    body.remove()
    assert body.owner == "then"


def test_a_restored_event_gives_the_owner_that_it_had(world):
    world.add((0, 0, 9, 9), sensor=True)
    body = world.add((0, 0, 1, 1), owner="then")
    alive = world.snapshot()
    body.remove()
    removed = world.snapshot()
    world.restore(alive)
    body.owner = "since"
    world.restore(removed)
    assert [event.body.owner for event in world.sensor_events()] == ["then", "then"]


def test_a_failed_call_uses_up_no_layer(world):
    body = world.add((0, 0, 1, 1), layer="kept")
    for name in map(str, range(40)):
        with pytest.raises(ValueError, match="restitution"):
            world.add(body, layer=name, restitution=2)
        with pytest.raises(ValueError, match="restitution"):
            world.add_many([body], hits=name, restitution=2)
        with pytest.raises(TypeError, match="hits"):
            body.hits = [name, 0]
    body.hits = names = set(map(str, range(29)))
    assert (body.layer, body.hits) == ("kept", names)


def test_a_batch_prints_what_it_holds(world):
    batch = world.add_many(Circle((0, 0), 1), [(1, 2)])
    assert (repr(batch), repr(batch.center)) == ("<carom.Bodies of 1>", "<carom.Vecs [(1.0, 2.0)]>")
