"""One small call of everything public, for test_memory.py and bench/bench_python_wide.py.

Each statement runs among the names of a fresh `scene()`, and leaves it no larger.
"""

import ast
import inspect
from pathlib import Path

import numpy as np
import pygame
import pymunk

import carom
import carom.pygame
import carom.pymunk

LEVEL = Path(__file__).with_name("small.tmx")
FILES = {"a.tmx": LEVEL.read_bytes()}


class Junk:
    """Refused as anything, even as a flag."""

    def __bool__(self):
        raise TypeError("junk")


# Every attribute of what these name is read, and assigned if it can be.
SAMPLES = """
vec = Vec(1.5, 2.5)
box, ball = Box(0, 0, 8, 8), Circle((9, 4), 2)
mask, tiles = Mask(["#.", "##"]), Tiles(["#."])
world, index = World(), Index()
floor = world.add((-99, 100, 999, 16), layer="wall", fixed=True)
zone = world.add((200, 0, 20, 20), sensor=True)
body = world.add((205, 5, 4, 4), hits={"wall", "default"}, owner=owner, ignore=floor)
hero = world.add_character((0, 72, 12, 28), max_speed=500)
ground, grid = world.add(mask.moved((300, 0))), world.add(tiles.moved((400, 0)))
batch = world.add_many(ball, [(500, 0), (520, 0)])
vecs, saved, (event,) = batch.center, world.snapshot(), world.sensor_events()
slide, nearest = hero.move((1, 1)), world.nearest((0, 0))
hit, trail = slide.hits[0], body.trail
touch, gap, apart = contact(box, ball), distance(box, ball), separate(box, ball)
(part,), (outline,), edit = tiles.parts(), tiles.outlines(), mask.copy().carve(box)
motion, watcher = Motion((1.5, 0), pivot=pair), Watcher()
impact, fix = time_of_impact(box, motion, ball, None, 1), watcher.watch(box, ball, 0)
pacer, clock, camera = Pacer((60, 0)), Clock(), Camera((64, 64))
ticks, (mark,) = clock.advance(0.1), camera.draw_shape(box)
level = load_level("a.tmx", read=files.get)
thing, source, (piece,) = level.find("exit"), level.source_in(0), level.pieces
tile, layer, chart = source.tile, source.layer, level.maps[0]
busy = World()
roof, rider = busy.add((0, -10, 50, 10)), busy.add_character((10, 1, 10, 20))
lift = busy.add((0, 21, 50, 5))
push = lift.push((0, -3))
push_hit, crush = push.hits[0], push.crushed[0]
walls = busy.add((100, 0, 1, 9)), busy.add((105, 0, 1, 9))
puck = busy.add(Circle((103, 4), 1), velocity=(2, 0), on_hit="bounce")
(step_hit,), puck.pace = busy.step(1), (-9, 0)
pace_hit = busy.pace(1)[0]
"""

SETUP = """
gone = world.add_character(box)
gone.remove()
index.set(0, box), index.set(1, ball)
group = pygame.sprite.Group()
for x in range(0, 400, 100):
    sprite = pygame.sprite.Sprite(group)
    sprite.rect, sprite.radius, sprite.mask = pygame.Rect(x, 0, 4, 4), 2, bits
crowd, space = group.sprites(), pymunk.Space()
bridge = Bridge(World(), space)
player = bridge.world.add_character(box)
bridge.add_character(player)
extra, start = bridge.world.add_character(ball.moved((50, 0))), bridge.world.snapshot()
line, crate = World().add(Segment(pair, vec)), pymunk.Body(1, 1)
crate.position = (99, 0)
space.add(crate, pymunk.Circle(crate, 1))
"""

CALLS = """
Vec(1.5, 2.5)
vec.__add__(pair)
vec.__radd__(pair)
vec.__sub__(pair)
vec.__rsub__(pair)
vec.__mul__(2.5)
vec.__rmul__(2.5)
vec.__truediv__(2.5)
vec.__rtruediv__(2.5)
vec.__neg__()
vec.__getnewargs__()
vecs.__len__()
vecs.__getitem__(1)
list(vecs.__iter__())
memoryview(vecs)
direction(30.5)
simd_name("scalar")
Point(pair)
Box(1.5, 2.5, 3.5, 4.5)
Box(rect)
Box(size=pair, midbottom=pair, radius=0.5)
Circle(vector, 2.5)
Segment(pair, vec)
Capsule(pair, vec, 2.5)
Polygon(points, 0.5)
Polygon(array)
Chain(points)
Ellipse(pair, pair, 0.5)
Compound([box, rect], [True, None])
Mask(["#.", "##"], pair, region=(0, 0, 1, 1))
Mask([[0, 1]], threshold=0)
Mask(pixels, color_key=0)
Mask(array)
Mask(bits)
Mask(surface)
Mask(ball)
Tiles(["#-", "/#"], 16, pair, kinds={"/": [ball]}, one_ways={"-": True})
Tiles([[0, 1]])
Tiles(pixels)
mask.copy()
mask.__copy__()
mask.__deepcopy__(None)
mask.placed(center=pair)
mask.moved(pair)
box.rotated(30.5, pair)
mask.after(motion, 0.5)
box.vertices()
tiles.parts(rect)
tiles.outlines(one_ways=True)
tiles.rectangles()
box.inset(0.5, 0.5, 0.5, 0.5)
mask.get((0, 0))
mask.read((0, 0, 1, 1))
mask.flipped(True, False)
mask.scaled((3, 3))
mask.rotated(30.5)
mask.normal(pair, 1.5)
mask.copy().carve(box)
mask.carve(rect)
mask.fill(box)
tiles.cell_at(pair)
tiles.get((0, 0))
tiles.set((0, 0), "#")
overlaps(box, ball)
overlaps(rect, sprite)
overlaps(ground, (0, 0, 1, 1))
contains(box, pair)
contact(box, ball)
distance(box, ball)
sweep(box, pair, ball, pair)
raycast(pair, vec, box)
overlap_area(box, ball)
overlap_point(box, ball)
separate(box, ball, 1.5, 2.5)
move(rect, (0, 0.5), [(0, 4, 9, 9)], top_down=False)
move(rect.copy(), pair, group)
move(box, (0, 0.5), [(0, 8, 9, 9)])
Motion(pair, pair, 1.5, pair, path=path, start=0.5, max_speed=1.5, max_spin=1.5)
time_of_impact(box, motion, ball, None, 1.5)
time_of_impact(box, Motion(path=path, max_speed=1), ball, None, 1.5)
Watcher()
watcher.watch(box, ball, 0, motion, motion)
World(simd="best")
World().add(mask, owner=owner)
world.add(mask, owner=owner, layer="wall", hits=["wall"], ignore=body, mass=1.5).remove()
world.add_character(rect, owner=owner, up=pair, max_speed=1.5).remove()
world.add_many(ball, points, array, owner=owner, layer="wall").remove()
world.add_many([mask, rect], into=batch); batch.remove([False, False, True, True])
world.add(zone, owner=owner).remove(); world.sensor_events()
world.bodies()
world.overlapping(rect, "wall", ignore=body, sensors=True)
world.overlapping(zone)
world.at((0, 100), ["wall"])
world.nearest(pair)
world.raycast(pair, (0, 200))
world.raycast_any(pair, (0, 200))
world.raycast_all(pair, (0, 200))
world.sweep(box, (0, 200))
world.sweep_all(box, (0, 200))
world.pairs()
world.prepare()
busy.step(1.0)
busy.is_at_rest()
busy.pace(0.5)
world.sensor_events()
world.snapshot()
world.snapshot(saved)
world.restore(saved); batch.__len__()
world.checksum()
body.owner = owner
body.hits = body.hits
body.ignore = floor
ground.shape = ground.shape
batch.center = [pair, vector]
body.keep_trail(True)
zone.bodies()
body.sensors()
zone.holds(body)
gone.remove()
body.__eq__(zone)
body.__hash__()
hero.move((0, 1.5), dry_run=False, stop=False, axis_separated=False, sub_step=2.5, seconds=0.5)
hero.move_and_slide(0.5, (0, 9.5), dry_run=False, stop=False)
lift.push((0, -1.5), 0.5); lift.push((0, 1.5))
hero.try_shape(box, "midbottom")
ground.set_frame(mask, "center")
grid.set_tile((0, 0), 1)
ground.carve(box)
ground.fill(ground)
hero.probe("foot", 1.5)
hero.drop_through()
batch.__len__()
batch.__getitem__(1)
list(batch.__iter__())
batch.__contains__(body)
batch.set_shapes([mask, rect])
batch.remove(flags)
Pacer(pair)
list(pacer.advance(0.02).__iter__())
pacer.advance(0.5).__next__()
Clock(0.5, 1.5, 4)
clock.advance(0.5)
Index("bvh", simd="best")
index.set(2, rect); index.remove(2)
index.remove(2)
index.query(rect)
index.query_along(rect, pair)
index.pairs()
index.cells(rect)
Camera(pair, pair, 1.5)
camera.fit(rect)
camera.to_world(pair)
camera.to_screen(pair)
camera.draw_world(busy, "default", contacts=True, cells=False, hide_shapes=False)
camera.draw_shape(ball, "fixed")
camera.draw_hits([hit, None])
camera.draw_trail(points)
role_color("fixed")
load_level("a.tmx", rules=[{"layer": "Collision"}], allow_no_solids=False, read=files.get)
load_level(file)
level.find("exit")
level.add_to(world, solid={"layer": "wall", "owner": owner}).remove()
level.source_of(hit, (0, 0))
level.source_in(0, (0, 0))
spritecollide(sprite, group, False, None)
spritecollide(sprite, group, True); group.add(sprite)
spritecollideany(sprite, group, pygame.sprite.collide_mask)
groupcollide(group, group, False, False, None)
groupcollide([sprite], group, False, False, pygame.sprite.collide_circle)
groupcollide(group, group, True, True, pygame.sprite.collide_mask); group.add(crowd)
draw_marks(surface, [mark])
draw_world(surface, bridge.world, camera)
Bridge(world, space)
(wall,) = bridge.add_scenery([line]); space.remove(wall); wall.body = None; space.step(0.5)
bridge.move_and_slide(player, 0.5, (0, 0))
bridge.step(0.5)
player.set_frame(ball); bridge.step(0.5); player.set_frame(box); bridge.step(0.5)
bridge.add_body(crate).remove(); bridge.step(0.5)
bridge.add_character(extra, 1.5); extra.remove(); bridge.step(0.5); bridge.world.restore(start)
""".strip().splitlines()

MODULES = carom, carom.pygame, carom.pymunk
PUBLIC = {
    name: getattr(module, name)
    for module in MODULES
    for name in getattr(module, "__all__", dir(module))
    if name[0] != "_" and not inspect.ismodule(getattr(module, name))
}
BUILD = compile(SAMPLES + SETUP, "the scene", "exec")


def scene():
    names = PUBLIC | {"pygame": pygame, "pymunk": pymunk, "junk": Junk(), "owner": object()}
    names |= {"pair": (1.25, 2.25), "vector": pygame.Vector2(1, 2), "rect": pygame.Rect(0, 0, 4, 4)}
    names |= {"points": [(0.5, 0.5), (4.5, 0.5), (0.5, 4.5)], "array": np.eye(3, 2)}
    names |= {"pixels": np.eye(2, dtype=np.uint8), "flags": np.zeros(2, bool)}
    names |= {"bits": pygame.Mask((4, 4), True), "surface": pygame.Surface((2, 2), pygame.SRCALPHA)}
    names |= {"path": lambda seconds: (seconds, 0), "files": FILES, "file": LEVEL}
    exec(BUILD, names)
    return names


def attribute_calls():
    """A sample of each class has every attribute read, and given its own value if it takes one."""
    names, seen = scene(), set()
    for node in ast.walk(ast.parse(SAMPLES)):
        if not (isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)):
            continue
        sample = names[node.id]
        for kind in type(sample).__mro__:
            if kind.__module__ != "carom" or kind in seen:
                continue
            seen.add(kind)
            for name, member in vars(kind).items():
                if name == "__repr__":
                    yield f"{node.id}.__repr__()"
                elif inspect.isgetsetdescriptor(member):
                    yield f"{node.id}.{name}"
                    try:
                        setattr(sample, name, getattr(sample, name))
                        yield f"{node.id}.{name} = {node.id}.{name}"
                    except AttributeError:
                        pass


def all_calls():
    return CALLS + list(attribute_calls())


WRONG = ["junk", "-1", "(-1e7, 1e99)", "(16e6, 16e6)", "'wrong'", "[box, pair, junk]", "gone"]


def spoiled(statement):
    """The statement's first call or assignment with each thing wrong, and without what follows."""
    first = ast.parse(statement).body[0]
    calls = [node for node in ast.walk(first) if isinstance(node, ast.Call)]
    if isinstance(first, ast.Assign) and not calls:
        target = ast.unparse(first.targets[0])
        yield from [f"del {target}", *(f"{target} = {wrong}" for wrong in WRONG)]
    elif calls:
        call = next((each for each in calls if each.args or each.keywords), calls[0])
        callee = ast.unparse(call.func)
        given = [("", ast.unparse(each)) for each in call.args]
        given += [(f"{each.arg}=", ast.unparse(each.value)) for each in call.keywords]
        texts = ["".join(each) for each in given]
        yield f"{callee}({', '.join([*texts, 'unknown=owner'])})"
        for i, (keyword, _) in enumerate(given):
            for wrong in WRONG:
                yield f"{callee}({', '.join([*texts[:i], keyword + wrong, *texts[i + 1 :]])})"
    receiver, _, rest = ast.unparse(first).partition(".")
    if receiver in ("body", "floor", "hero", "zone", "ground", "grid", "lift"):
        yield f"gone.{rest}"
