"""Collision for 2D games that want exact control and no physics engine.

Units are yours, usually pixels; y points down; angles are in degrees, clockwise on screen.
Touching is not overlapping. A normal is a unit vector from the obstacle toward the mover.
"""

# The build makes the extension's argument parsers and docstrings from this file: see bindings.py.

import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, Final, Literal, Protocol, TypeAlias, TypedDict, final

from typing_extensions import Buffer, Self, Unpack, disjoint_base

class _Numbers(Protocol):
    def __len__(self) -> int: ...
    def __getitem__(self, index: int, /) -> Any: ...

class _HasRect(Protocol):
    @property
    def rect(self) -> Any: ...

_Pair: TypeAlias = _Numbers  # a tuple, a Vector2, a NumPy row
_Pairs: TypeAlias = Iterable[_Pair] | Buffer
_ShapeLike: TypeAlias = Shape | Body | _Numbers | _HasRect  # _Numbers: a Rect, or (x, y, w, h)
_Layers: TypeAlias = str | Iterable[str]
_OneWay: TypeAlias = _Pair | bool | None
_Rect: TypeAlias = tuple[int, int, int, int]
_Bounds: TypeAlias = tuple[float, float, float, float]
_Simd: TypeAlias = Literal["best", "scalar", "sse2", "avx2", "neon"]
_Role: TypeAlias = Literal[
    "solid", "fixed", "one_way", "sensor", "character", "contact", "normal", "trail", "cell"
]
_LevelRole: TypeAlias = Literal["ignored", "solid", "one_way", "sensor"]
_AnchorName: TypeAlias = Literal[
    "topleft",
    "midtop",
    "topright",
    "midleft",
    "center",
    "midright",
    "bottomleft",
    "midbottom",
    "bottomright",
]

class _Anchor(TypedDict, total=False):
    topleft: _Pair
    midtop: _Pair
    topright: _Pair
    midleft: _Pair
    center: _Pair
    midright: _Pair
    bottomleft: _Pair
    midbottom: _Pair
    bottomright: _Pair

class _BodyOptions(TypedDict, total=False):
    owner: Any
    layer: _Layers
    hits: _Layers | None
    ignore: Body | None
    one_way: _OneWay
    sensor: bool
    fixed: bool
    pushable: bool
    velocity: _Pair
    acceleration: _Pair
    on_hit: Literal["stop", "bounce"]
    restitution: float
    mass: float
    friction: float

class _CharacterOptions(_BodyOptions, total=False):
    up: _Pair
    floor_angle: float
    step_height: float
    nudge: float
    max_speed: float | None
    max_fall_speed: float | None
    top_down: bool
    whole_pixels: bool

class _LevelRule(TypedDict, total=False):
    role: _LevelRole
    layer: str
    name: str
    class_name: str
    property: str
    value: str
    tileset: str
    tile: int
    int_grid: int

__version__: Final[str]
SLOP: Final[float]
"""Shapes overlap when one is deeper in the other than this."""
MAX_NUMBER: Final[float]
"""No coordinate or size may be larger."""

class RemovedBodyError(ValueError):
    """A body was used after its removal."""

# ---- Vectors ----

@final
class Vec(tuple[float, float]):
    """An immutable pair of floats, equal to the tuple. It adds, subtracts and scales."""

    x: Final[float]
    y: Final[float]
    def __new__(cls, x: float, y: float) -> Self: ...
    def __add__(self, other: _Pair, /) -> Vec: ...
    def __radd__(self, other: _Pair, /) -> Vec: ...
    def __sub__(self, other: _Pair, /) -> Vec: ...
    def __rsub__(self, other: _Pair, /) -> Vec: ...
    def __mul__(self, factor: float, /) -> Vec: ...  # type: ignore[override]
    def __rmul__(self, factor: float, /) -> Vec: ...  # type: ignore[override]
    def __truediv__(self, divisor: float, /) -> Vec: ...
    def __neg__(self) -> Vec: ...
    def __getnewargs__(self) -> tuple[float, float]: ...

@final
class Vecs:
    """Many vectors in one block: a sequence of Vec, and a writable float64 buffer of shape (n, 2).

    It is a copy, so assign it back to change the bodies that it came from.
    """

    def __len__(self) -> int: ...
    def __getitem__(self, index: int, /) -> Vec: ...
    def __iter__(self) -> Iterator[Vec]: ...
    def __buffer__(self, flags: int, /) -> memoryview: ...

def direction(degrees: float) -> Vec:
    """The unit vector at an angle: exact at right angles, and the same on every machine."""

def simd_name(simd: _Simd = "best") -> str | None:
    """The name of a path of vector instructions, or None if it cannot run here."""

# ---- Shapes ----

class _Placed:
    """pygame's names for the points and sides of the bounds. Assigning one is a teleport."""

    topleft: _Place
    midtop: _Place
    topright: _Place
    midleft: _Place
    center: _Place
    midright: _Place
    bottomleft: _Place
    midbottom: _Place
    bottomright: _Place
    left: float
    top: float
    right: float
    bottom: float
    centerx: float
    centery: float
    size: Final[Vec]
    width: Final[float]
    height: Final[float]
    bounds: Final[_Bounds]
    """The tightest upright box, as (x, y, width, height); of a grid, the whole grid."""
    rect: Final[_Rect]
    """Whole numbers for drawing: the floor of the top-left, and the size rounded up."""

class _Place:
    def __get__(self, instance: object, owner: object = None, /) -> Vec: ...
    def __set__(self, instance: object, value: _Pair, /) -> None: ...

class _Places:
    def __get__(self, instance: object, owner: object = None, /) -> Vecs: ...
    def __set__(self, instance: object, value: _Pairs, /) -> None: ...

@disjoint_base
class Shape(_Placed):
    """Geometry that knows where it stands. A world takes a copy, which shares any large data."""

    radius: Final[float]
    def copy(self) -> Self:
        """An independent shape. Points, cells and pixels are shared until one is edited."""
    def __copy__(self) -> Self: ...
    def __deepcopy__(self, memo: object) -> Self: ...
    def placed(self, **anchor: Unpack[_Anchor]) -> Self:
        """A copy with one anchor at a point, as in `placed(midbottom=spawn)`."""
    def moved(self, delta: _Pair) -> Self:
        """A copy, moved."""
    def rotated(self, degrees: float, pivot: _Pair | None = None) -> Self:
        """A copy, turned about a pivot or its centre. Tiles refuse."""
    def after(self, motion: Motion, seconds: float) -> Self:
        """A copy, where a motion has taken it."""
    def vertices(self) -> list[Vec]:
        """The corners of a convex shape's core, clockwise. The shape is that grown by `radius`."""
    def parts(self, region: _ShapeLike | None = None) -> list[Part]:
        """The convex pieces that touch the bounds of a region."""
    def outlines(self, *, one_ways: bool = False) -> list[Outline]:
        """The border of the solid area. One-way parts are left out unless asked for."""
    def rectangles(self) -> list[Box]:
        """The upright boxes (full cells, half tiles, pixels), merged into few."""

@final
class Point(Shape):
    """A shape of no size."""

    def __new__(cls, at: _Pair) -> Self: ...

@final
class Box(Shape):
    """`Box(x, y, w, h)`, `Box(rect)` or `Box(size=(12, 28), midbottom=spawn)`.

    A radius rounds the corners, within the size.
    """

    def __new__(
        cls,
        x: float | _ShapeLike | None = None,
        y: float | _Pair | None = None,
        w: float | None = None,
        h: float | None = None,
        *,
        size: _Pair | None = None,
        radius: float = 0,
        **anchor: Unpack[_Anchor],
    ) -> Self: ...
    def inset(self, left: float = 0, top: float = 0, right: float = 0, bottom: float = 0) -> Box:
        """A hitbox drawn in from a picture's box. Negative values reach outside it."""

@final
class Circle(Shape):
    """A disc."""

    def __new__(cls, center: _Pair, radius: float) -> Self: ...

@final
class Segment(Shape):
    """A line of no width. Crossing it is a hit."""

    def __new__(cls, a: _Pair, b: _Pair) -> Self: ...

@final
class Capsule(Shape):
    """A segment grown by a radius."""

    def __new__(cls, a: _Pair, b: _Pair, radius: float) -> Self: ...

@final
class Polygon(Shape):
    """Any polygon that does not cross itself, convex or not. A radius grows it."""

    def __new__(cls, points: _Pairs, radius: float = 0) -> Self: ...

@final
class Chain(Shape):
    """An open line, solid from both sides. Part i runs from point i to the next."""

    def __new__(cls, points: _Pairs, radius: float = 0) -> Self: ...

@final
class Ellipse(Shape):
    """A polygon whose edges lie within `tolerance` of an ellipse; by default it has 32 corners."""

    def __new__(cls, center: _Pair, radii: _Pair, tolerance: float | None = None) -> Self: ...

@final
class Compound(Shape):
    """The union of shapes. A hit's `part` is the index; `one_ways` has an entry for each shape."""

    def __new__(
        cls, shapes: Iterable[_ShapeLike], one_ways: Iterable[_OneWay] | None = None
    ) -> Self: ...

@final
class Mask(Shape):
    """The union of solid pixels, at any position.

    The source is a Surface or (height, width, 4) bytes, solid where alpha is over `threshold`
    (127); a pygame Mask; a 2-D array or rows of numbers, solid where over `threshold` (0); rows of
    "#" and "."; or a shape. With `color_key` (0xRRGGBB, or a byte), all else in an array is solid.
    `region` takes one frame of a sheet.
    """

    count: Final[int]
    """How many pixels are solid."""
    solid_region: Final[_Rect]
    def __new__(
        cls,
        source: Any,
        topleft: _Pair | None = None,
        *,
        threshold: int | None = None,
        color_key: int | None = None,
        region: _Numbers | None = None,
    ) -> Self: ...
    def get(self, pixel: _Pair) -> bool:
        """Whether a pixel is solid. All is empty outside."""
    def read(self, region: _Numbers | None = None) -> bytes:
        """A byte for each pixel, row by row: 255 where solid and 0 elsewhere."""
    def flipped(self, flip_x: bool = False, flip_y: bool = False) -> Mask:
        """A mirror image with the same top-left."""
    def scaled(self, size: _Pair) -> Mask:
        """Resampled to a size, with the same top-left."""
    def rotated(self, degrees: float) -> Mask:  # type: ignore[override]
        """Resampled about its centre, into a new upright grid that holds the corners."""
    def normal(self, point: _Pair, radius: float = 6) -> Vec:
        """The outward normal near a point, smoothed: what to bounce by. Zero where none is."""
    def carve(self, brush: _ShapeLike) -> MaskEdit:
        """Empty the pixels whose centres the brush contains. For a body, use Body.carve."""
    def fill(self, brush: _ShapeLike) -> MaskEdit:
        """Make solid the pixels whose centres the brush contains."""

@final
class Tiles(Shape):
    """A grid that collides as the union of its cells.

    Rows are numbers, where 0 is empty, or text, where "." and " " are empty and "#" is full.
    `kinds` gives a number or a character its shapes, measured from the cell's top-left, and
    `one_ways` its open side. Other numbers fill their cell; other characters are refused.
    """

    FLIP_X: Final[int]
    FLIP_Y: Final[int]
    FLIP_DIAGONAL: Final[int]
    columns: Final[int]
    rows: Final[int]
    tile_size: Final[Vec]
    def __new__(
        cls,
        rows: Iterable[Any],
        tile_size: float | _Pair = 16,
        topleft: _Pair | None = None,
        *,
        kinds: Mapping[Any, _ShapeLike | Iterable[_ShapeLike]] | None = None,
        one_ways: Mapping[Any, _OneWay] | None = None,
    ) -> Self: ...
    def cell_at(self, point: _Pair) -> tuple[int, int]:
        """The column and row that hold a point. They may lie outside the map."""
    def get(self, cell: _Pair) -> int:
        """What a cell holds. "#" is 1, and any other character its code."""
    def set(self, cell: _Pair, tile: int | str) -> None:
        """Change a cell. For a body, use Body.set_tile."""

@final
class Part:
    """One convex piece of a shape. In a grid it covers `cells` columns and rows from `cell`."""

    shape: Final[Shape]
    one_way: Final[Vec | None]
    cell: Final[tuple[int, int]]
    cells: Final[tuple[int, int]]
    index: Final[int]

@final
class Outline:
    """A closed loop with the solid to its right: clockwise, or the other way round a hole."""

    points: Final[list[Vec]]
    hole: Final[bool]

@final
class MaskEdit:
    """How many pixels changed, and the smallest region of the mask that holds them."""

    count: Final[int]
    region: Final[_Rect]

# ---- Two shapes ----

@final
class Penetration:
    """Moving a by `normal * depth` is the shortest way to part them; they then touch at `point`."""

    normal: Final[Vec]
    depth: Final[float]
    point: Final[Vec]

@final
class Gap:
    """The distance between two shapes, 0 if they overlap, and the nearest point of each."""

    distance: Final[float]
    point_a: Final[Vec]
    point_b: Final[Vec]

@final
class Hit:
    """A first touch. `time` is the fraction 0..1 of the motion."""

    body: Final[Any]
    """The Body that was hit; from carom.move, the obstacle; between two shapes, None."""
    time: Final[float]
    point: Final[Vec]
    normal: Final[Vec]
    inside: Final[bool]
    """They overlapped from the start: the time is 0, and the normal points out."""
    cell: Final[tuple[int, int]]
    part: Final[int]

@final
class Move:
    """What a move did. The three `on_` flags are a character's."""

    hits: Final[list[Hit]]
    moved: Final[Vec]
    path: Final[list[Vec]]
    """How far it had gone at each turn, and at the end."""
    stuck: Final[bool]
    """It began inside a solid and found no way out."""
    on_floor: Final[bool]
    on_wall: Final[bool]
    on_ceiling: Final[bool]

def overlaps(a: _ShapeLike, b: _ShapeLike) -> bool:
    """Whether one is deeper in the other than SLOP."""

def contains(shape: _ShapeLike, point: _Pair) -> bool:
    """Whether a point is in a shape or on its boundary."""

def contact(a: _ShapeLike, b: _ShapeLike) -> Penetration | None:
    """The shortest way to part two shapes, or None if they do not overlap."""

def distance(a: _ShapeLike, b: _ShapeLike) -> Gap:
    """How far apart two shapes are, and where."""

def sweep(a: _ShapeLike, delta: _Pair, b: _ShapeLike, b_delta: _Pair = (0, 0)) -> Hit | None:
    """The first touch as both move, at any speed."""

def raycast(start: _Pair, end: _Pair, shape: _ShapeLike) -> Hit | None:
    """The sweep of a point."""

def overlap_area(a: _ShapeLike, b: _ShapeLike) -> float:
    """The area that lies in both."""

def overlap_point(a: _ShapeLike, b: _ShapeLike) -> Vec | None:
    """A point that lies in both, or None: where to draw the spark."""

def move(
    hitbox: _ShapeLike, delta: _Pair, obstacles: Iterable[_ShapeLike], *, top_down: bool = False
) -> Move:
    """Move a Rect, FRect, sprite or shape in place, as a character, among obstacles. No world.

    A Rect is left on the floor of its true position. The fraction is kept for its next move, on
    each axis that the game has not changed meanwhile.
    """

@final
class Motion:
    """How a shape goes on from where it stands, in units and degrees a second. The fields add up.

    `path(seconds)` returns a position, or (position, angle), of which only the change since `start`
    counts. It must never be faster than `max_speed` and `max_spin`.
    """

    velocity: Final[Vec]
    acceleration: Final[Vec]
    spin: Final[float]
    pivot: Final[Vec | None]
    path: Final[Callable[[float], Any] | None]
    def __new__(
        cls,
        velocity: _Pair = (0, 0),
        acceleration: _Pair = (0, 0),
        spin: float = 0,
        pivot: _Pair | None = None,
        *,
        path: Callable[[float], Any] | None = None,
        start: float = 0,
        max_speed: float = 0,
        max_spin: float = 0,
    ) -> Self: ...

@final
class Impact:
    """A first touch, in seconds. If `undecided`, none comes before `time`, and one may after."""

    time: Final[float]
    point: Final[Vec]
    normal: Final[Vec]
    inside: Final[bool]
    undecided: Final[bool]
    cell: Final[tuple[int, int]]
    part: Final[int]

def time_of_impact(
    a: _ShapeLike, a_motion: Motion | None, b: _ShapeLike, b_motion: Motion | None, duration: float
) -> Impact | None:
    """The first touch within `duration` seconds of shapes that accelerate, spin or follow paths."""

@final
class Correction:
    """A hit since the last look, and both shapes as they stood and moved then."""

    impact: Final[Impact]
    a: Final[Shape]
    b: Final[Shape]
    a_velocity: Final[Vec]
    b_velocity: Final[Vec]

@final
class Watcher:
    """Penetration correction, for a pair that the game moves itself and looks at once a frame."""

    distance: Final[float]
    closing: Final[bool]
    def __new__(cls) -> Self: ...
    def watch(
        self,
        a: _ShapeLike,
        b: _ShapeLike,
        elapsed: float,
        a_motion: Motion | None = None,
        b_motion: Motion | None = None,
    ) -> Correction | None:
        """Whether, when and where they met since the last look. Put both where it says."""

@final
class Separation:
    """After the two moves the shapes touch at `point`."""

    a_move: Final[Vec]
    b_move: Final[Vec]
    normal: Final[Vec]
    point: Final[Vec]

def separate(
    a: _ShapeLike, b: _ShapeLike, a_weight: float = 1, b_weight: float = 1
) -> Separation | None:
    """Embedding correction: part two shapes, the lighter one going farther."""

# ---- Worlds ----

@disjoint_base
class Body(_Placed):
    """A shape in a world. Once it is removed, only `owner`, `world` and `exists` can be read."""

    world: Final[World]
    exists: Final[bool]
    owner: Any
    """Any object of yours, such as the sprite."""
    @property
    def shape(self) -> Shape:
        """A copy of its shape, where it stands."""
    @shape.setter
    def shape(self, value: _ShapeLike) -> None: ...
    @property
    def layer(self) -> str | frozenset[str]: ...
    @layer.setter
    def layer(self, value: _Layers) -> None: ...
    @property
    def hits(self) -> frozenset[str] | None:
        """The layers that it meets; None for all. Two bodies meet if each hits the other."""
    @hits.setter
    def hits(self, value: _Layers | None) -> None: ...
    @property
    def one_way(self) -> Vec | None:
        """Its open side; True means up."""
    @one_way.setter
    def one_way(self, value: _OneWay) -> None: ...
    ignore: Body | None
    """One body that it never meets, such as its shooter."""
    sensor: bool
    """It blocks nothing, and passes through everything."""
    fixed: bool
    """Scenery: two fixed bodies never form a pair or an event."""
    pushable: bool
    """`push` carries and shoves it, as it does every character."""
    velocity: _Place
    acceleration: _Place
    """For World.step. A character takes its own in move_and_slide."""
    on_hit: Literal["stop", "bounce"]
    restitution: float
    mass: float
    friction: float
    """The speed that it loses each second."""
    pace: _Place
    """The pixels a second at which World.pace moves it, apart from `velocity`."""
    trail: Final[Trail]
    def keep_trail(self, keep: bool = True) -> None:
        """Start its trail where it stands, or forget it. Drawing a world draws every trail."""
    def bodies(self) -> list[Body]:
        """The bodies that are in this sensor now, in the order of their entering."""
    def sensors(self) -> list[Body]:
        """The sensors that this body is in now."""
    def holds(self, body: Body) -> bool:
        """Whether a body has entered this sensor and not left it."""
    def remove(self) -> bool:
        """Take it out of its world, and return whether it was there."""
    def move(
        self,
        delta: _Pair,
        *,
        dry_run: bool = False,
        stop: bool = False,
        axis_separated: bool = False,
        sub_step: float | None = None,
        seconds: float = 0,
    ) -> Move:
        """Go as far as it can, sliding along what it hits unless `stop` is set."""
    def push(self, delta: _Pair, seconds: float = 0) -> Push:
        """Move a platform or a door: nothing stops it, and it carries and shoves."""
    def try_shape(self, shape: _ShapeLike, anchor: _AnchorName = "midbottom") -> bool:
        """Crouch or stand: change shape about an anchor, unless it would overlap a solid."""
    def set_frame(self, frame: _ShapeLike, anchor: _AnchorName = "center") -> None:
        """Take the next frame of an animation, keeping one anchor where it is."""
    def set_tile(self, cell: _Pair, tile: int | str) -> None:
        """Change a cell of this body's tile map, and of no other."""
    def carve(self, brush: _ShapeLike) -> MaskEdit:
        """Empty the pixels of this body's mask whose centres the brush contains."""
    def fill(self, brush: _ShapeLike) -> MaskEdit:
        """Make solid the pixels of this body's mask whose centres the brush contains."""

@final
class Character(Body):
    """A body whose moves know floors, slopes, steps and ceilings."""

    up: _Place
    floor_angle: float
    step_height: float
    nudge: float
    max_speed: float | None
    max_fall_speed: float | None
    top_down: bool
    whole_pixels: bool
    on_floor: Final[bool]
    on_wall: Final[bool]
    on_ceiling: Final[bool]
    wall_side: Final[int]
    """-1 for a wall on its left, 1 on its right, 0 for neither or both."""
    floor: Final[Body | None]
    floor_cell: Final[tuple[int, int]]
    floor_normal: Final[Vec]
    floor_velocity: Final[Vec]
    wall: Final[Body | None]
    wall_normal: Final[Vec]
    air_time: Final[float]
    def move_and_slide(
        self,
        dt: float,
        acceleration: _Pair = (0, 0),
        *,
        dry_run: bool = False,
        stop: bool = False,
        axis_separated: bool = False,
        sub_step: float | None = None,
    ) -> Move:
        """Move by `velocity` and an acceleration, and trim the part that ran into a surface."""
    def probe(
        self, probe: Literal["foot", "head", "ledge_left", "ledge_right"], distance: float
    ) -> Hit | None:
        """Look beyond the hitbox for what would block it. A miss at a ledge probe is a ledge."""
    def drop_through(self) -> bool:
        """Fall through the one-ways that it stands on, and return whether it could."""

@final
class Bodies:
    """Many bodies with no Python object each, in the order of adding. Removed ones drop out.

    Each anchor, `velocity` and `acceleration` reads as Vecs, and takes one pair for each body.
    """

    topleft: _Places
    midtop: _Places
    topright: _Places
    midleft: _Places
    center: _Places
    midright: _Places
    bottomleft: _Places
    midbottom: _Places
    bottomright: _Places
    velocity: _Places
    acceleration: _Places
    def __len__(self) -> int: ...
    def __getitem__(self, index: int, /) -> Body: ...
    def __iter__(self) -> Iterator[Body]: ...
    def __contains__(self, body: object, /) -> bool: ...
    def set_shapes(self, shapes: Iterable[_ShapeLike]) -> None:
        """Give each body a new shape."""
    def remove(self, where: Iterable[Any] | Buffer | None = None) -> int:
        """Remove all, or those whose entry in `where` is true, and return how many."""

@final
class Nearest:
    """The nearest body, its distance (0 from inside) and its nearest point."""

    body: Final[Body]
    distance: Final[float]
    point: Final[Vec]

@final
class PushHit:
    """What a carried or shoved body ran into."""

    body: Final[Body]
    hit: Final[Hit]

@final
class Crush:
    """A body squeezed between the pushed solid and `against`."""

    body: Final[Body]
    against: Final[Body]
    depth: Final[float]
    normal: Final[Vec]

@final
class Push:
    """What a push did to other bodies."""

    hits: Final[list[PushHit]]
    crushed: Final[list[Crush]]

@final
class StepHit:
    """A hit of the moving body `a` on `b`, `time` seconds into a step, closing at `speed`."""

    a: Final[Body]
    b: Final[Body]
    time: Final[float]
    point: Final[Vec]
    normal: Final[Vec]
    speed: Final[float]
    inside: Final[bool]
    cell: Final[tuple[int, int]]
    part: Final[int]

@final
class SensorEvent:
    """A body entered a sensor, or else left it. Either may have been removed since."""

    entered: Final[bool]
    sensor: Final[Body]
    body: Final[Body]

@final
class PaceHit:
    """What a body ran into in absolute motion. The hit's time is in seconds."""

    body: Final[Body]
    hit: Final[Hit]

@final
class Trail:
    """A body's last few centres and hits, oldest first."""

    points: Final[list[Vec]]
    hits: Final[list[Hit]]

@final
class Snapshot:
    """All of a world's state at one moment: which owner each body has, but not the owner's own."""

@final
class World:
    """Bodies, and questions about them.

    Layers are names, up to 32 with "default". A query's `layer` is one or several. Rays and sweeps
    skip sensors, and other queries find them, unless `sensors` says otherwise.
    """

    waiting: Final[list[Body]]
    """The bodies that used up their share of work in the last step, as in a jam."""
    dropped: Final[int]
    """The finished enters and exits that the last sensor_events left out, as too long unread."""
    def __new__(cls, *, simd: _Simd = "best") -> Self: ...
    def add(self, shape: _ShapeLike, **options: Unpack[_BodyOptions]) -> Body:
        """Add a body. The options are Body's attributes."""
    def add_character(self, shape: _ShapeLike, **options: Unpack[_CharacterOptions]) -> Character:
        """Add a character. The options are Character's attributes."""
    def add_many(
        self,
        shapes: _ShapeLike | Iterable[_ShapeLike],
        centers: _Pairs | None = None,
        velocities: _Pairs | None = None,
        *,
        into: Bodies | None = None,
        **options: Unpack[_BodyOptions],
    ) -> Bodies:
        """Add many shapes, or one shape at many centres: all or none. `into` extends a batch.

        An array of four columns gives a box for each row.
        """
    def bodies(self) -> list[Body]:
        """Every body."""
    def overlapping(
        self,
        shape: _ShapeLike,
        layer: _Layers | None = None,
        *,
        ignore: Body | None = None,
        sensors: bool | None = None,
    ) -> list[Body]:
        """The bodies that overlap a shape. A body given as the shape is ignored by default."""
    def at(
        self,
        point: _Pair,
        layer: _Layers | None = None,
        *,
        ignore: Body | None = None,
        sensors: bool | None = None,
    ) -> list[Body]:
        """The bodies that hold a point, boundary included."""
    def nearest(
        self,
        point: _Pair,
        layer: _Layers | None = None,
        *,
        ignore: Body | None = None,
        sensors: bool | None = None,
    ) -> Nearest | None:
        """The body nearest to a point."""
    def raycast(
        self,
        start: _Pair,
        end: _Pair,
        layer: _Layers | None = None,
        *,
        ignore: Body | None = None,
        sensors: bool | None = None,
    ) -> Hit | None:
        """The first hit of a ray."""
    def raycast_any(
        self,
        start: _Pair,
        end: _Pair,
        layer: _Layers | None = None,
        *,
        ignore: Body | None = None,
        sensors: bool | None = None,
    ) -> bool:
        """Whether anything is in the way: the quickest test of a line of sight."""
    def raycast_all(
        self,
        start: _Pair,
        end: _Pair,
        layer: _Layers | None = None,
        *,
        ignore: Body | None = None,
        sensors: bool | None = None,
    ) -> list[Hit]:
        """The first hit on each body along a ray, in time order."""
    def sweep(
        self,
        shape: _ShapeLike,
        delta: _Pair,
        layer: _Layers | None = None,
        *,
        ignore: Body | None = None,
        sensors: bool | None = None,
    ) -> Hit | None:
        """The first hit of a moving shape."""
    def sweep_all(
        self,
        shape: _ShapeLike,
        delta: _Pair,
        layer: _Layers | None = None,
        *,
        ignore: Body | None = None,
        sensors: bool | None = None,
    ) -> list[Hit]:
        """The first hit on each body along a moving shape's way, in time order."""
    def pairs(self) -> list[tuple[Body, Body]]:
        """Every two bodies that meet and overlap, once."""
    def prepare(self) -> None:
        """Bring the index up to date now, as while loading, so that no query has to."""
    def step(self, dt: float) -> list[StepHit]:
        """Move every body that has a velocity, characters aside. Hits come in time order."""
    def is_at_rest(self) -> bool:
        """Whether no body is moving or about to fall, characters aside."""
    def pace(self, seconds: float) -> list[PaceHit]:
        """Absolute motion: move every body that has a `pace`, a pixel at a time, in time order."""
    def sensor_events(self) -> list[SensorEvent]:
        """Every enter and exit since the last call, in order."""
    def snapshot(self, into: Snapshot | None = None) -> Snapshot:
        """Save the world in memory. `into` overwrites an earlier snapshot of it."""
    def restore(self, snapshot: Snapshot) -> None:
        """Go back. Bodies removed since exist again, and those added since are removed."""
    def checksum(self) -> int:
        """A digest of the state, the same on every machine that made the same calls."""

@final
class Pacer:
    """Absolute motion with no world, for a game that makes its own test at each pixel."""

    speed: _Place
    """In pixels a second. It may change at any time, in the loop too."""
    fraction: _Place
    def __new__(cls, speed: _Pair = (0, 0)) -> Self: ...
    def advance(self, seconds: float) -> Self:
        """Give it a frame's time. Looping over it then gives each pixel, as a unit step."""
    def __iter__(self) -> Self: ...
    def __next__(self) -> tuple[int, int]: ...

@final
class Ticks:
    """Run `count` ticks of `seconds`, then draw `blend` of the way through the last."""

    count: Final[int]
    seconds: Final[float]
    blend: Final[float]
    dropped: Final[float]
    """The seconds of game time that `max_ticks` left out."""

@final
class Clock:
    """Fixed ticks, by default of 1/60 s, from uneven frames. A `scale` below 1 is slow motion."""

    tick: float
    scale: float
    max_ticks: int
    blend: Final[float]
    def __new__(cls, tick: float = ..., scale: float = 1, max_ticks: int = 8) -> Self: ...
    def advance(self, seconds: float) -> Ticks:
        """Add the real seconds that a frame took."""

@final
class Index:
    """The spatial index alone, over boxes with small whole ids. Shared edges count as meeting."""

    test_count: Final[int]
    def __new__(
        cls, method: Literal["auto", "hash", "bvh", "rows"] = "auto", *, simd: _Simd = "best"
    ) -> Self: ...
    def set(self, id: int, bounds: _ShapeLike) -> None:
        """Add a box, or move the one with that id."""
    def remove(self, id: int) -> bool:
        """Return whether the id was there."""
    def query(self, region: _ShapeLike) -> list[int]:
        """The ids of the boxes that meet a region, in order."""
    def query_along(self, box: _ShapeLike, delta: _Pair) -> list[int]:
        """The ids of all that a box meets as it moves."""
    def pairs(self) -> list[tuple[int, int]]:
        """Every two boxes that meet, once."""
    def cells(self, view: _ShapeLike) -> list[tuple[_Bounds, int]]:
        """The cells and nodes in view, each with its depth, for drawing."""

# ---- Drawing ----

@final
class Mark:
    """Something to draw, in screen coordinates. A circle's one point is its centre."""

    kind: Final[Literal["polygon", "line", "circle"]]
    points: Final[list[Vec]]
    radius: Final[float]
    role: Final[_Role]
    color: Final[tuple[int, int, int, int]]
    body: Final[Body | None]

@final
class Camera:
    """The only place where screen coordinates exist. By default it shows the world from (0, 0)."""

    screen_size: _Place
    center: _Place
    zoom: float
    view: Final[_Bounds]
    def __new__(cls, screen_size: _Pair, center: _Pair | None = None, zoom: float = 1) -> Self: ...
    def fit(self, bounds: _ShapeLike) -> None:
        """Show all of the bounds, as large as fits."""
    def to_world(self, point: _Pair) -> Vec:
        """The point of the world under a point of the screen."""
    def to_screen(self, point: _Pair) -> Vec:
        """Where a point of the world is on the screen."""
    def draw_world(
        self,
        world: World,
        layer: _Layers | None = None,
        *,
        contacts: bool = False,
        cells: bool = False,
        hide_shapes: bool = False,
    ) -> list[Mark]:
        """The marks for the bodies in view, and if asked their contacts and the index's cells."""
    def draw_shape(self, shape: _ShapeLike, role: _Role = "solid") -> list[Mark]:
        """The marks for one shape."""
    def draw_hits(self, hits: Iterable[Hit | None]) -> list[Mark]:
        """The marks for the point and normal of each hit."""
    def draw_trail(self, points: _Pairs) -> list[Mark]:
        """The marks for a line through points of the world."""

def role_color(role: _Role) -> tuple[int, int, int, int]:
    """A role's default colour, chosen for a dark background."""

# ---- Levels ----

@final
class LevelTile:
    """A tile of a tileset, or an IntGrid value."""

    tileset: Final[str]
    name: Final[str]
    class_name: Final[str]
    id: Final[int]
    properties: Final[dict[str, Any]]

@final
class LevelObject:
    """A wall, a spawn point, a coin, a trigger."""

    name: Final[str]
    class_name: Final[str]
    id: Final[int]
    iid: Final[str]
    kind: Final[str]
    role: Final[_LevelRole]
    position: Final[Vec]
    rotation: Final[float]
    shape: Final[Shape | None]
    points: Final[list[Vec]]
    properties: Final[dict[str, Any]]
    tile: Final[LevelTile | None]
    layer: Final[LevelLayer]

@final
class LevelLayer:
    """A layer of cells or of objects, and how many of those were chosen for each role."""

    name: Final[str]
    class_name: Final[str]
    group: Final[str]
    visible: Final[bool]
    has_objects: Final[bool]
    cell_count: Final[int]
    objects: Final[list[LevelObject]]
    solid_count: Final[int]
    one_way_count: Final[int]
    sensor_count: Final[int]
    properties: Final[dict[str, Any]]
    map: Final[LevelMap]

@final
class LevelMap:
    """A Tiled map, or one level of an LDtk project."""

    name: Final[str]
    world: Final[str]
    depth: Final[int]
    bounds: Final[_Bounds]
    properties: Final[dict[str, Any]]
    layers: Final[list[LevelLayer]]

@final
class LevelPiece:
    """What becomes one body."""

    shape: Final[Shape]
    role: Final[_LevelRole]
    one_way: Final[Vec | None]

@final
class LevelSource:
    """What the designer placed at some spot. `properties` has the object's, tile's and layer's."""

    layer: Final[LevelLayer]
    object: Final[LevelObject | None]
    tile: Final[LevelTile | None]
    cell: Final[tuple[int, int]]
    properties: Final[dict[str, Any]]

@final
class Level:
    """The collision and the objects of a Tiled or LDtk file."""

    report: Final[str]
    """What was chosen as solid, and why."""
    bounds: Final[_Bounds]
    maps: Final[list[LevelMap]]
    objects: Final[list[LevelObject]]
    pieces: Final[list[LevelPiece]]
    def find(self, name: str) -> LevelObject | None:
        """The first object with that name, or else with that class."""
    def add_to(
        self,
        world: World,
        *,
        solid: _BodyOptions | None = None,
        one_way: _BodyOptions | None = None,
        sensor: _BodyOptions | None = None,
    ) -> Bodies:
        """Add every piece as a fixed body, with options by role. Remove them through the result."""
    def source_of(self, what: Hit | Body, cell: _Pair | None = None) -> LevelSource | None:
        """What the designer placed where a hit was, or at a cell of a body that add_to made."""
    def source_in(self, piece: int, cell: _Pair = (0, 0)) -> LevelSource | None:
        """The same from the index of a piece, for a level that is in no world."""

def load_level(
    path: str | os.PathLike[str],
    *,
    rules: Sequence[_LevelRule] | None = None,
    map: str | None = None,
    allow_no_solids: bool = False,
    read: Callable[[str], Buffer | None] | None = None,
) -> Level:
    """Read a Tiled map or world, or an LDtk project.

    `rules` replace the default choice of solids, `map` picks one of several, and `read` supplies
    the files, as from an archive.
    """

# ---- For carom.pygame ----

@final
class _Sprites:
    """pygame.sprite's three functions, given what carom.pygame found out about that module."""

    def __new__(cls, facts: dict[str, Any]) -> Self: ...
    def spritecollide(
        self, sprite: Any, group: Any, dokill: bool, collided: Callable[..., Any] | None = None
    ) -> list[Any]:
        """The sprites of a group that hit a sprite, exactly as pygame.sprite gives them."""
    def spritecollideany(
        self, sprite: Any, group: Any, collided: Callable[..., Any] | None = None
    ) -> Any:
        """The first sprite of a group that hits a sprite, exactly as pygame.sprite gives it."""
    def groupcollide(
        self,
        groupa: Any,
        groupb: Any,
        dokilla: bool,
        dokillb: bool,
        collided: Callable[..., Any] | None = None,
    ) -> dict[Any, list[Any]]:
        """Each sprite of one group with those of another that it hits, exactly as in pygame."""
