"""Thousands of bullets with no Python object each. The mouse steers the ship."""

from itertools import repeat

import numpy as np
import pygame

import carom

DT, SIZE = 1 / 60, (896, 600)

pygame.init()
screen = pygame.display.set_mode(SIZE)
clock = pygame.time.Clock()
bullet_image = pygame.Surface((6, 6), pygame.SRCALPHA)
pygame.draw.circle(bullet_image, (255, 110, 160), (3, 3), 3)
ship_image = pygame.Surface((24, 24), pygame.SRCALPHA)
pygame.draw.polygon(ship_image, (120, 230, 255), [(12, 0), (23, 23), (12, 17), (0, 23)])

world = carom.World()
ship = world.add(carom.Mask(ship_image).placed(center=(448, 500)), layer="ship")
bullets = world.add_many([])
spin, hits = 0.0, 0

while not pygame.event.peek(pygame.QUIT):
    for event in pygame.event.get(exclude=pygame.QUIT):
        if event.type == pygame.MOUSEMOTION:
            ship.move(event.pos - ship.center)  # swept: it cannot jump over a bullet

    spin += 0.021
    angles = np.linspace(0, 2 * np.pi, 24, endpoint=False) + 2 * np.sin(spin)
    world.add_many(
        carom.Circle((0, 0), 3),
        centers=[(448, 200)] * len(angles),
        velocities=110 * np.column_stack([np.cos(angles), np.sin(angles)]),
        into=bullets,
        sensor=True,
        hits="ship",
    )
    world.step(DT)

    for touch in world.sensor_events():
        if touch.entered and touch.sensor.remove():
            hits += 1
    centers = np.asarray(bullets.center)
    bullets.remove(np.any((centers < 0) | (centers > SIZE), axis=1))

    pygame.display.set_caption(f"{len(bullets)} bullets, {hits} hits")
    screen.fill((16, 18, 28))
    screen.blits(zip(repeat(bullet_image), bullets.topleft), False)
    screen.blit(ship_image, ship.rect)
    pygame.display.flip()
    clock.tick(60)
