"""Terrain that shells dig into, pixel by pixel. Arrows walk, and a click fires."""

import math

import pygame

import carom

DT, GRAVITY, BLAST = 1 / 60, (0, 600), 32

pygame.init()
screen = pygame.display.set_mode((896, 480))
clock = pygame.time.Clock()

picture = pygame.Surface(screen.get_size(), pygame.SRCALPHA)
skyline = [(x, 300 + 50 * math.sin(x / 90) + 14 * math.sin(x / 31)) for x in range(0, 900, 4)]
pygame.draw.polygon(picture, (140, 100, 70), [*skyline, (896, 480), (0, 480)])

world = carom.World()
ground = world.add(carom.Mask(picture), fixed=True)
world.add(carom.Chain([(0, -999), (0, 480), (896, 480), (896, -999)]), fixed=True)
hero = world.add_character(carom.Box(size=(10, 20), midbottom=(150, 200)), step_height=5)
shells = world.add_many([])


def explode(at: carom.Vec) -> None:
    region = ground.carve(carom.Circle(at, BLAST)).region
    mask = ground.shape
    if region[2] and isinstance(mask, carom.Mask):  # redraw what changed, from the mask itself
        solid = pygame.image.frombytes(mask.read(region), region[2:], "P")
        solid.set_palette([(0, 0, 0)] * 255 + [(255, 255, 255)])
        solid.set_colorkey((0, 0, 0))
        stencil = pygame.Surface(region[2:], pygame.SRCALPHA)
        stencil.blit(solid, (0, 0))
        picture.blit(stencil, region, special_flags=pygame.BLEND_RGBA_MULT)


while not pygame.event.peek(pygame.QUIT):
    for event in pygame.event.get(exclude=pygame.QUIT):
        if event.type == pygame.MOUSEBUTTONDOWN:
            aim = (event.pos - hero.center) * 1.5
            shell = carom.Circle(hero.center, 3)
            world.add_many([shell], into=shells, velocity=aim, acceleration=GRAVITY, ignore=hero)

    held = pygame.key.get_pressed()
    hero.velocity = (80 * (held[pygame.K_RIGHT] - held[pygame.K_LEFT]), hero.velocity.y)
    hero.move_and_slide(DT, GRAVITY)
    for hit in world.step(DT):
        if hit.a.remove():
            explode(hit.point)

    screen.fill((16, 18, 28))
    screen.blit(picture, (0, 0))
    pygame.draw.rect(screen, (120, 230, 255), hero.rect)
    for center in shells.center:
        pygame.draw.circle(screen, (255, 220, 120), center, 3)
    pygame.display.flip()
    clock.tick(60)
