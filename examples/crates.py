"""Carom moves the player, and pymunk tumbles the crates. Arrows run, and space jumps."""

import pygame
import pymunk

import carom
from carom.pygame import draw_world
from carom.pymunk import Bridge

DT, GRAVITY = 1 / 60, (0, 900)
ROOM = [
    *["#..........................#"] * 9,
    "#################..........#",
    *["#################..........#"] * 3,
    "#################........./#",
    "############################",
]

world, space = carom.World(), pymunk.Space()
space.gravity = GRAVITY
bridge = Bridge(world, space)
slope = carom.Polygon([(0, 32), (32, 0), (32, 32)])
bridge.add_scenery([world.add(carom.Tiles(ROOM, 32, kinds={"/": slope}), fixed=True)])
hero = world.add_character(carom.Box(size=(20, 44), midbottom=(90, 288)))
bridge.add_character(hero, mass=4)

for center in [(200, 272), (330, 272), (364, 272), (347, 240), (480, 272), (480, 240), (480, 208)]:
    crate = pymunk.Body()
    crate.position = center
    box = pymunk.Poly.create_box(crate, (32, 32))
    box.mass, box.friction = 1, 0.6
    space.add(crate, box)
    bridge.add_body(crate)

pygame.init()
screen = pygame.display.set_mode((896, 480))
clock = pygame.time.Clock()

while not pygame.event.peek(pygame.QUIT):
    pygame.event.get(exclude=pygame.QUIT)
    held = pygame.key.get_pressed()
    fall_speed = -380 if held[pygame.K_SPACE] and hero.on_floor else hero.velocity.y
    hero.velocity = (150 * (held[pygame.K_RIGHT] - held[pygame.K_LEFT]), fall_speed)
    bridge.move_and_slide(hero, DT, GRAVITY)
    bridge.step(DT)

    screen.fill((16, 18, 28))
    draw_world(screen, world)
    pygame.display.flip()
    clock.tick(60)
