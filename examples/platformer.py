"""A platformer on a Tiled level. Arrows run, space jumps, down drops through a ledge."""

from pathlib import Path

import pygame

import carom
from carom.pygame import draw_marks

DT, GRAVITY, RUN_SPEED, JUMP_SPEED = 1 / 60, 900, 140, 400

level = carom.load_level(Path(__file__).parent / "levels" / "cavern.tmx")
world = carom.World()
level.add_to(world)
for thing in level.objects:
    if thing.class_name == "coin" and thing.shape:
        world.add(thing.shape, layer="coin", sensor=True)
spawn = level.find("spawn")
assert spawn, "the level has no spawn point"
hero = world.add_character(carom.Box(size=(12, 28), midbottom=spawn.position), step_height=4)

pygame.init()
screen = pygame.display.set_mode((896, 480))
camera = carom.Camera(screen.get_size(), hero.center, zoom=2)
clock = pygame.time.Clock()
coins = 0

while not pygame.event.peek(pygame.QUIT):
    pressed = [
        event.key for event in pygame.event.get(exclude=pygame.QUIT) if event.type == pygame.KEYDOWN
    ]
    held = pygame.key.get_pressed()
    fall_speed = hero.velocity.y
    may_jump = hero.air_time < 0.1 and fall_speed >= 0  # a little late is fine
    if pygame.K_SPACE in pressed and may_jump:
        fall_speed = -JUMP_SPEED
    if pygame.K_DOWN in pressed:
        hero.drop_through()
    hero.velocity = (RUN_SPEED * (held[pygame.K_RIGHT] - held[pygame.K_LEFT]), fall_speed)
    hero.move_and_slide(DT, acceleration=(0, GRAVITY))

    for coin in world.overlapping(hero, layer="coin"):
        coin.remove()
        coins += 1
        pygame.display.set_caption(f"{coins} coins")

    camera.center += (hero.center - camera.center) * 0.1
    screen.fill((16, 18, 28))
    for mark in camera.draw_world(world):
        if mark.kind == "polygon":
            pygame.draw.polygon(
                screen, pygame.Color(mark.color).lerp((16, 18, 28), 0.6), mark.points
            )
        draw_marks(screen, [mark])
    pygame.display.flip()
    clock.tick(60)
