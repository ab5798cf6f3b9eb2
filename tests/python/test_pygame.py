"""pygame's own objects as arguments, and the first step of moving a hitbox with no world."""

import subprocess
import sys

import pygame
import pytest
from hypothesis import given
from hypothesis import strategies as st

import carom
import carom.pygame

RECTS = [pygame.Rect, getattr(pygame, "FRect", pygame.Rect)]


def sprite_at(*rect):
    made = pygame.sprite.Sprite()
    made.rect = pygame.Rect(rect)
    return made


def test_nothing_is_imported_unless_used():
    code = "import sys, carom; carom.Mask(['#']); print({'pygame', 'numpy'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"


@pytest.mark.parametrize("kind", RECTS)
def test_rects_sprites_and_vectors(kind):
    assert carom.Box(kind(1, 2, 3, 4)).bounds == carom.Box(sprite_at(1, 2, 3, 4)).bounds
    ball = carom.Circle(pygame.Vector2(0.5, 0), 1)
    assert carom.sweep(ball, pygame.Vector2(10, 0), kind(4, -5, 1, 9)).time == 0.25
    assert pygame.Vector2(1, 1) + ball.center == ball.center + pygame.Vector2(1, 1) == (1.5, 1)
    assert kind(ball.rect) == (-1, -1, 2, 2)


@given(st.sampled_from([1, 31, 32, 33, 63, 64, 65, 130]), st.randoms(use_true_random=False))
def test_masks_agree_with_pygames(width, rng):
    surface = pygame.Surface((width, 4), pygame.SRCALPHA)
    for _ in range(12):
        surface.set_at((rng.randrange(width), rng.randrange(4)), (1, 2, 3, rng.choice([127, 128])))
    mask = pygame.mask.from_surface(surface)
    pixels = bytes(255 * mask.get_at((x, y)) for y in range(4) for x in range(width))
    assert carom.Mask(surface).read() == carom.Mask(mask).read() == pixels
    offset = rng.randint(-width, width), rng.randint(-2, 2)
    area = carom.overlap_area(carom.Mask(mask), carom.Mask(mask, offset))
    assert area == mask.overlap_area(mask, offset)


def test_colour_keys_and_sheets():
    sheet = pygame.Surface((8, 4))
    sheet.fill("red", (5, 1, 2, 2))
    assert carom.Mask(sheet).count == 32
    sheet.set_colorkey("black")
    assert carom.Mask(sheet, region=pygame.Rect(4, 0, 4, 4)).solid_region == (1, 1, 2, 2)
    with pytest.raises(ValueError, match="region"):
        carom.Mask(sheet, region=(6, 0, 4, 4))


@pytest.mark.parametrize("kind", RECTS)
def test_move_keeps_fractions(kind):
    hitbox = kind(0, 0, 10, 10)
    for _ in range(16):
        carom.move(hitbox, (0.25, -0.125), [])
    assert hitbox.topleft == (4, -2)
    carom.move(hitbox, (0.5, 0.5), [])
    hitbox.x = 100  # a teleport drops the fraction, on that axis
    carom.move(hitbox, (0, 0.5), [])
    assert hitbox.topleft == (100, -1)


def test_move_among_sprites():
    hero, floor, wall = sprite_at(0, 0, 10, 10), sprite_at(-50, 90, 200, 1), sprite_at(80, 0, 1, 90)
    move = carom.move(hero, (100, 5000), pygame.sprite.Group(hero, floor, wall))
    assert hero.rect.bottomright == (80, 90)
    assert [hit.body for hit in move.hits] == [floor, wall]
    assert (move.on_floor, move.on_wall, move.on_ceiling) == (True, True, False)

    ball = carom.Circle((0, 0), 2)
    assert not carom.move(ball, (0, 99), [carom.Segment((-9, 9), (9, 9))], top_down=True).on_floor
    assert ball.center == (0, 7)
    with pytest.raises(TypeError, match="hitbox must be"):
        carom.move((0, 0, 1, 1), (1, 1), [])


def test_debug_drawing():
    world = carom.World()
    world.add((2, 2, 5, 5), fixed=True)
    world.add(carom.Circle((7, 7), 1))
    surface = pygame.Surface((40, 40))
    carom.pygame.draw_world(surface, world, carom.Camera((40, 40), zoom=4), contacts=True)
    assert surface.get_at((8, 14))[:3] == carom.role_color("fixed")[:3]
    assert surface.get_at((14, 14))[:3] == (0, 0, 0)
