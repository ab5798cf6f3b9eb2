"""carom.pygame against the installed pygame: the same results, order, kills and errors.

Each scene is built twice from one seed, and played once through each.
"""

import os
import random

import pygame
import pytest
from pygame import sprite

import carom.pygame

ROUNDS = 120 * int(os.environ.get("CAROM_TEST_EFFORT", "1"))
FRect = getattr(pygame, "FRect", pygame.Rect)

TESTS = {
    "default": lambda rng: None,
    "rect": lambda rng: sprite.collide_rect,
    "rect_ratio": lambda rng: sprite.collide_rect_ratio(rng.choice([0, 0.3, 1, 1.7, 3, -1.5])),
    "circle": lambda rng: sprite.collide_circle,
    "circle_ratio": lambda rng: sprite.collide_circle_ratio(rng.choice([0, 0.5, 1, 2.5, -2])),
    "mask": lambda rng: sprite.collide_mask,
    "unknown": lambda rng: lambda a, b: (a.number * 7 + b.number) % 5 == 0,
}


class Plain(sprite.Sprite):
    pass


class Slippery(sprite.Sprite):
    """Its rect is a property, and not where pygame-ce keeps the stock one."""

    rect = property(lambda self: self.hitbox, lambda self, rect: setattr(self, "hitbox", rect))


class Dramatic(sprite.Sprite):
    def kill(self):
        self.scene.upheaval(self)
        if self.number % 4:  # some survive
            super().kill()


class Duck:
    """No Sprite at all."""

    def add_internal(self, group):
        pass

    def kill(self):
        self.scene.log.append(("duck", self.number))


class Backward(sprite.Group):
    def sprites(self):
        return super().sprites()[::-1]


class Vengeful(sprite.Group):
    def remove_internal(self, member):
        super().remove_internal(member)
        member.scene.upheaval(member)


class Greedy(pygame.Rect):
    def colliderect(self, *other):
        return True


class Scene:
    def __init__(self, seed):
        self.rng = rng = random.Random(seed)
        self.log, self.sprites, self.groups = [], [], []
        self.span = rng.choice([15, 60, 250])
        self.odd = rng.choice([0, 0, 0.03, 0.3])
        self.kinds = rng.choice([[Plain], [Plain, Slippery], [Plain, Plain, Dramatic], [Dramatic]])
        self.fractions = rng.choice([0, 0, 0.5, 1])
        for _ in range(2):
            count = rng.choice([0, 1, 2, 5, 20, 70])
            self.groups.append(self.group([self.sprite() for _ in range(count)]))
        if rng.random() < 0.2:
            self.groups[1] = self.groups[0]
        elif rng.random() < 0.3 and isinstance(self.groups[1], sprite.AbstractGroup):
            self.groups[1].add(*[each for each in self.sprites[:4] if not isinstance(each, Duck)])
        self.player = rng.choice(self.sprites) if self.sprites and seed % 2 else self.sprite()

    def rect(self):
        rng = self.rng
        least = -12 if rng.random() < 0.15 else 0
        numbers = [rng.uniform(-self.span, self.span) for _ in "xy"]
        numbers += [rng.uniform(least, 24) for _ in "wh"]
        if rng.random() < self.odd:
            return rng.choice(
                [
                    Greedy(numbers),
                    tuple(numbers),
                    pygame.Rect(2**30, 0, 2**30 - 1, 9),
                    pygame.Rect(-(10**7), -(10**7), 3 * 10**7, 3 * 10**7),
                    FRect(4e6, 4e6, 0.1, 0.1),
                ]
            )
        return (FRect if rng.random() < self.fractions else pygame.Rect)(numbers)

    def sprite(self):
        rng = self.rng
        made = (Duck if rng.random() < self.odd / 4 else rng.choice(self.kinds))()
        made.scene, made.number, made.rect = self, len(self.sprites), self.rect()
        made.image = pygame.Surface((rng.randrange(30), rng.randrange(30)), pygame.SRCALPHA)
        made.image.fill((9, 9, 9, rng.choice([127, 128, 255])), (rng.randrange(9), 2, 20, 14))
        if rng.random() < 0.7:
            made.mask = pygame.mask.from_surface(made.image)
        if rng.random() < 0.6:
            made.radius = rng.choice([rng.randrange(20), rng.uniform(-9, 30)])
        if rng.random() < self.odd / 10:
            setattr(made, rng.choice(["rect", "radius", "mask"]), None)
        self.sprites.append(made)
        return made

    def group(self, members):
        stock = [sprite.Group] * 5 + [sprite.LayeredUpdates, sprite.OrderedUpdates, list, tuple]
        kind = self.rng.choice([*stock, sprite.GroupSingle, Backward, Vengeful, iter])
        if kind in (list, tuple, iter):
            return kind(members)
        group = kind()
        group.add(*[each for each in members if not isinstance(each, Duck)])
        return group

    def upheaval(self, victim):
        """What a game's own kill() might do."""
        rng = self.rng
        self.log.append(victim.number)
        other, group = rng.choice(self.sprites), rng.choice(self.groups)
        deed = rng.randrange(5) if len(self.sprites) < 200 else 0
        if deed == 1:
            other.rect = self.rect()
        elif deed == 2 and isinstance(other.rect, pygame.Rect):
            other.rect.center = (0, 0)
        elif deed == 3 and isinstance(group, sprite.AbstractGroup):
            child = self.sprite()
            group.add([] if isinstance(child, Duck) else child)
        elif deed == 4 and isinstance(other, Plain):
            other.kill()

    def play(self, module, function, test):
        rng = self.rng
        collided = TESTS[test](rng)
        kills = [rng.random() < 0.5, rng.random() < 0.5]
        args = {
            "spritecollide": (self.player, self.groups[1], kills[0]),
            "spritecollideany": (self.player, self.groups[1]),
            "groupcollide": (*self.groups, *kills),
        }[function]
        try:
            answer = numbered(getattr(module, function)(*args, collided))
        except (AttributeError, TypeError, KeyError, RuntimeError) as error:
            return repr(error), self.log
        radii = [getattr(each, "radius", "none") for each in self.sprites]
        return answer, self.log, radii, [numbered(list(group)) for group in self.groups]


def numbered(answer):
    if type(answer) is dict:
        return [(key.number, numbered(hits)) for key, hits in answer.items()]
    if type(answer) is list:
        return [each.number for each in answer]
    return None if answer is None else answer.number


@pytest.mark.filterwarnings("ignore::DeprecationWarning")
@pytest.mark.parametrize("test", TESTS)
@pytest.mark.parametrize("function", ["spritecollide", "spritecollideany", "groupcollide"])
def test_same_as_pygame(function, test):
    hits = 0
    for seed in range(ROUNDS):
        expected = Scene(seed).play(sprite, function, test)
        assert Scene(seed).play(carom.pygame, function, test) == expected, f"seed {seed}"
        hits += len(expected) == 4 and expected[0] not in ([], None)
    assert hits > ROUNDS / 20


def test_kills_before_an_error_are_pygames():
    def survivors(module):
        group = sprite.Group()
        for rect in [pygame.Rect(0, 0, 5, 5)] * 3 + [None]:
            Plain(group).rect = rect
        with pytest.raises(TypeError):
            module.groupcollide(group.copy(), group, False, True)
        return len(group)

    assert survivors(carom.pygame) == survivors(sprite)


def test_keywords_are_pygames():
    one = Plain()
    one.rect = pygame.Rect(0, 0, 5, 5)
    group = sprite.Group(one)
    assert carom.pygame.spritecollide(sprite=one, group=group, dokill=False, collided=None) == [one]
    assert carom.pygame.spritecollideany(sprite=one, group=group) is one
    assert carom.pygame.groupcollide(groupa=group, groupb=group, dokilla=0, dokillb=1) == {
        one: [one]
    }
    assert not group


def test_far_pairs_never_reach_pygame():
    class Counted(sprite.Sprite):
        reads = 0

        @property
        def radius(self):
            Counted.reads += 1
            return 2

    group = sprite.Group()
    for i in range(100):
        Counted(group).rect = pygame.Rect(i * 50, 0, 4, 4)
    assert len(carom.pygame.groupcollide(group, group, False, False, sprite.collide_circle)) == 100
    assert Counted.reads == 400  # once on each side, and twice as each is judged against itself


def test_the_suite_runs_under_the_pygame_that_was_asked_for():
    is_ce = getattr(pygame, "IS_CE", False)
    assert os.environ.get("CAROM_TEST_PYGAME") != ("pygame" if is_ce else "pygame-ce")
