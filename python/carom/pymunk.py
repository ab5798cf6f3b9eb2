"""Exact movement for the player, and pymunk for the crates.

    bridge = Bridge(world, space)
    bridge.add_scenery(level.add_to(world))
    bridge.add_body(crate)
    ...
    bridge.move_and_slide(hero, dt, (0, 900))  # in place of hero.move_and_slide
    bridge.step(dt)                            # in place of space.step

The world and the space share their coordinates, with y down.
"""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import pymunk

import carom

__all__ = ["Bridge"]


def _to_carom(shape: pymunk.Shape) -> carom.Shape:
    """The same shape, in its body's own coordinates."""
    if isinstance(shape, pymunk.Circle):
        return carom.Circle(shape.offset, shape.radius)
    if isinstance(shape, pymunk.Segment):
        return carom.Capsule(shape.a, shape.b, shape.radius)
    if isinstance(shape, pymunk.Poly):
        return carom.Polygon(shape.get_vertices(), shape.radius)
    raise TypeError(f"a shape must be a Circle, a Segment or a Poly, not {type(shape).__name__}")


def _to_pymunk(body: pymunk.Body, convex: carom.Shape, margin: float = 0) -> pymunk.Shape:
    corners, radius = convex.vertices(), convex.radius + margin
    if len(corners) == 1:
        return pymunk.Circle(body, radius, corners[0])
    if len(corners) == 2:
        return pymunk.Segment(body, corners[0], corners[1], radius)
    return pymunk.Poly(body, corners, radius=radius)


def _posed(shape: carom.Shape, body: pymunk.Body) -> carom.Shape:
    return shape.rotated(math.degrees(body.angle) % 360, (0, 0)).moved(body.position)


def _layers(body: carom.Body) -> frozenset[str]:
    return frozenset([body.layer]) if isinstance(body.layer, str) else body.layer


@dataclass
class _Crate:
    body: pymunk.Body
    shape: carom.Shape  # in the pymunk body's coordinates
    position: pymunk.Vec2d
    angle: float


@dataclass
class _StandIn:
    body: pymunk.Body
    shapes: list[pymunk.Shape]
    size: carom.Vec | None = None
    wish: tuple[float, float] = (0, 0)  # the velocity that it had before anything stopped it
    give: tuple[float, float] = (0, 0)  # the velocity at which what stopped it is giving way


class Bridge:
    """Mirrors scenery and characters into a pymunk space, and its bodies into a Carom world."""

    def __init__(self, world: carom.World, space: pymunk.Space) -> None:
        self.world, self.space = world, space
        self._crates: dict[carom.Body, _Crate] = {}  # by mirror
        self._stand_ins: dict[carom.Character, _StandIn] = {}

    def add_scenery(
        self, bodies: Iterable[carom.Body], *, friction: float = 0.8, one_ways: bool = True
    ) -> list[pymunk.Shape]:
        """Give the space the outlines of solids that stay still, and return those shapes.

        pymunk has no one-way shapes: they are solid to it, or with `one_ways=False` left out.
        """
        static = self.space.static_body
        shapes: list[pymunk.Shape] = []
        for body in bodies:
            if body.sensor or (body.one_way and not one_ways):
                continue
            for outline in body.shape.outlines(one_ways=one_ways):
                points = outline.points
                shapes += [
                    pymunk.Segment(static, points[i - 1], p, 0) for i, p in enumerate(points)
                ]
            shapes += [  # lines have no area, and so no outline
                _to_pymunk(static, part.shape)
                for part in body.shape.parts()
                if isinstance(part.shape, carom.Segment) and (one_ways or not part.one_way)
            ]
        for shape in shapes:
            shape.friction = friction
        self.space.add(*shapes)
        return shapes

    def add_body(self, body: pymunk.Body, **options: Any) -> carom.Body:
        """Mirror a body of the space as a solid, until it leaves the space.

        The options are World.add's, and `owner` is the pymunk body unless you give another.
        """
        shapes = [_to_carom(s) for s in self.space.shapes if s.body is body and not s.sensor]
        if not shapes or any(crate.body is body for crate in self._crates.values()):
            raise ValueError("body must have a solid shape in the space, and be added only once")
        shape = shapes[0] if len(shapes) == 1 else carom.Compound(shapes)
        mirror = self.world.add(_posed(shape, body), **{"owner": body, **options})
        self._crates[mirror] = _Crate(body, shape, body.position, body.angle)
        return mirror

    def add_character(self, character: carom.Character, mass: float = 1) -> None:
        """Mirror a character, until it is removed. It pushes as a body of that mass would."""
        if not isinstance(character, carom.Character):
            raise TypeError(f"character must be a Character, not {type(character).__name__}")
        if not mass > 0 or character in self._stand_ins:
            raise ValueError(f"mass must be over 0, and a character be added only once: {mass=}")
        body = pymunk.Body(mass, math.inf)
        body.velocity_func = lambda *_: None  # its wish has gravity in it already
        self.space.add(body)
        self._stand_ins[character] = _StandIn(body, [])

    def move_and_slide(
        self, character: carom.Character, dt: float, acceleration: tuple[float, float] = (0, 0)
    ) -> carom.Move:
        """Move a character as usual, and have the next step press on what stopped it."""
        if character not in self._stand_ins:
            raise ValueError("character must first be given to add_character")
        wish = character.velocity + carom.Vec(*acceleration) * dt
        move = character.move_and_slide(dt, acceleration)
        give = carom.Vec(0, 0)
        for mirror, normal in {hit.body: hit.normal for hit in move.hits}.items():
            if crate := self._crates.get(mirror):
                give += normal * min(crate.body.velocity.dot(normal), 0)
        self._stand_ins[character].wish, self._stand_ins[character].give = wish, give
        return move

    def step(self, dt: float) -> None:
        """Step the space and bring the world up to date. No character is left inside a body."""
        for character in list(self._stand_ins):
            self._place_stand_in(character, dt)
        standing = [character for character in self._stand_ins if character.on_floor]
        self.space.step(dt)
        for mirror in list(self._crates):
            self._follow(mirror, dt)
        for character in self._stand_ins:
            self._free(character)
        for character in standing:  # a body that tips leaves a hair's gap under its rider
            if not character.on_floor and character.probe("foot", 1):
                character.move(-character.up)

    def _place_stand_in(self, character: carom.Character, dt: float) -> None:
        stand_in = self._stand_ins[character]
        if not character.exists:
            self.space.remove(stand_in.body, *stand_in.shapes)
            del self._stand_ins[character]
            return
        if stand_in.size != character.size:
            # pymunk needs an overlap to push with, and lets resting bodies sink by its slop.
            margin = 2 * self.space.collision_slop
            parts = character.shape.placed(center=(0, 0)).parts()
            for shape in stand_in.shapes:
                self.space.remove(shape)
                shape.body = None  # which would otherwise hold it for good
            stand_in.shapes = [_to_pymunk(stand_in.body, part.shape, margin) for part in parts]
            stand_in.size = character.size
            self.space.add(*stand_in.shapes)
        # A step moves bodies before it looks for contacts. This brings it just up to them.
        lead = carom.Vec(*stand_in.give) - stand_in.wish
        stand_in.body.position = character.center + lead * dt
        stand_in.body.velocity = stand_in.wish
        stand_in.wish = stand_in.give = (0, 0)

    def _follow(self, mirror: carom.Body, dt: float) -> None:
        crate = self._crates[mirror]
        body = crate.body
        if body.space is not self.space or not mirror.exists:
            del self._crates[mirror]
            mirror.remove()
            return
        mirror.push(body.position - crate.position, dt)  # carries and shoves characters
        if body.angle != crate.angle:
            mirror.shape = _posed(crate.shape, body)
        crate.position, crate.angle = body.position, body.angle

    def _bodies_in(self, character: carom.Character) -> list[carom.Body]:
        """The mirrors that block a character and overlap it."""
        return [
            mirror
            for mirror in self.world.overlapping(character, character.hits, sensors=False)
            if mirror in self._crates
            and not mirror.one_way
            and character != mirror.ignore
            and mirror != character.ignore
            and (mirror.hits is None or _layers(character) & mirror.hits)
        ]

    def _free(self, character: carom.Character) -> None:
        """A body that turned into a character moves it. If it has no room, the body gives way."""
        if self._bodies_in(character):
            character.move((0, 0))
        for mirror in self._bodies_in(character):
            if contact := carom.contact(mirror, character):
                crate = self._crates[mirror]
                crate.body.position = crate.position = (
                    crate.position + contact.normal * contact.depth
                )
                mirror.shape = _posed(crate.shape, crate.body)
