"""A drop-in for pygame.sprite's collision functions, and debug drawing on a Surface.

    from carom.pygame import groupcollide, spritecollide, spritecollideany

They give exactly the results, order and kills of the installed pygame or pygame-ce.
"""

from collections.abc import Iterable
from typing import Any

import pygame
from pygame import sprite

from carom import Camera, Mark, World
from carom._carom import _Sprites

__all__ = ["draw_marks", "draw_world", "groupcollide", "spritecollide", "spritecollideany"]


def _stock_rect_property() -> object:
    """pygame-ce's `Sprite.rect`, if all that it does is return a private attribute."""
    probe: Any = sprite.Sprite()
    probe._Sprite__rect = marker = object()
    return vars(sprite.Sprite)["rect"] if getattr(probe, "rect", None) is marker else None


def _kills_late() -> bool:
    """Whether pygame kills after its loop, as pygame-ce does from 2.5.6, and not during it."""
    group: Any = sprite.Group(sprite.Sprite(), sprite.Sprite())
    for each in group:
        each.rect = pygame.Rect(0, 0, 1, 1)
    sizes = []

    def note_size(left: object, right: object) -> bool:
        sizes.append(len(group))
        return True

    sprite.spritecollide(group.sprites()[0], group, True, note_size)
    return sizes == [2, 2]


_GROUPS = (sprite.AbstractGroup, sprite.OrderedUpdates, sprite.LayeredUpdates, sprite.GroupSingle)
_FUNCTIONS = ["spritecollide", "spritecollideany", "groupcollide", "collide_rect", "collide_mask"]
_FUNCTIONS += ["collide_rect_ratio", "collide_circle", "collide_circle_ratio"]

_sprites = _Sprites(
    {
        "Rect": pygame.Rect,
        "FRect": getattr(pygame, "FRect", None),
        "Mask": pygame.mask.Mask,
        "Surface": pygame.Surface,
        "rect_property": _stock_rect_property(),
        "kills_late": _kills_late(),
        # The stock methods, which are known to do nothing more. A game may override any of them.
        "kill": sprite.Sprite.kill,
        "iterate": sprite.AbstractGroup.__iter__,
        "list_dict": sprite.AbstractGroup.sprites,
        "list_others": tuple(group.sprites for group in _GROUPS),
        "removers": tuple(group.remove_internal for group in _GROUPS),
        **{name: getattr(sprite, name) for name in _FUNCTIONS},
    }
)
spritecollide = _sprites.spritecollide
spritecollideany = _sprites.spritecollideany
groupcollide = _sprites.groupcollide


def draw_marks(surface: pygame.Surface, marks: Iterable[Mark]) -> None:
    """Outline what one of a Camera's `draw_` methods gave."""
    for mark in marks:
        if mark.kind == "circle":
            pygame.draw.circle(surface, mark.color, mark.points[0], max(mark.radius, 1), 1)
        else:
            pygame.draw.lines(surface, mark.color, mark.kind == "polygon", mark.points)


def draw_world(
    surface: pygame.Surface,
    world: World,
    camera: Camera | None = None,
    *,
    layer: str | Iterable[str] | None = None,
    contacts: bool = False,
    cells: bool = False,
) -> None:
    """Outline a world's bodies. Without a camera, world coordinates are the surface's pixels."""
    camera = camera or Camera(surface.get_size())
    draw_marks(surface, camera.draw_world(world, layer, contacts=contacts, cells=cells))
