"""The examples are played without a display, and the manual's Python listings are run."""

import collections
import os
import re
import runpy
from pathlib import Path
from types import SimpleNamespace

import pygame
import pytest

import carom

ROOT = Path(__file__).parents[2]


@pytest.fixture
def play(monkeypatch):
    """Runs an example for some frames, with keys held and events posted, and gives its globals."""

    def run(name, frames, held=(), events=None):
        shown = 0

        def flip():
            nonlocal shown
            shown += 1
            if shown in (events or {}):
                pygame.event.post(events[shown])
            if shown == frames:
                pygame.event.post(pygame.event.Event(pygame.QUIT))

        keys = collections.defaultdict(bool, dict.fromkeys(held, True))
        monkeypatch.setattr(pygame.display, "flip", flip)
        monkeypatch.setattr(pygame.key, "get_pressed", lambda: keys)
        monkeypatch.setattr(pygame.time, "Clock", lambda: SimpleNamespace(tick=lambda rate: 0))
        game = SimpleNamespace(**runpy.run_path(str(ROOT / "examples" / f"{name}.py")))
        if folder := os.environ.get("CAROM_SCREENSHOTS"):
            pygame.image.save(game.screen, Path(folder, f"{name}.png"))
        return game

    yield run
    pygame.quit()


def test_platformer(play):
    jump = pygame.event.Event(pygame.KEYDOWN, key=pygame.K_SPACE)
    game = play("platformer", 260, [pygame.K_RIGHT], {50: jump, 95: jump})
    assert game.hero.left > 350
    assert game.coins >= 1
    assert game.world.overlapping(game.hero, sensors=False) == []


def test_bullet_hell(play):
    dodge = pygame.event.Event(pygame.MOUSEMOTION, pos=(400, 420))
    game = play("bullet_hell", 180, events={170: dodge})
    assert game.ship.center == (400, 420)
    assert game.hits > 0
    assert 3000 < len(game.bullets) < 180 * 24 - game.hits


def test_destructible(play):
    shots = {
        10 * i: pygame.event.Event(pygame.MOUSEBUTTONDOWN, pos=(300 + 20 * i, 200))
        for i in range(1, 9)
    }
    game = play("destructible", 170, [pygame.K_RIGHT], shots)
    assert len(game.shells) == 0
    assert game.hero.left > 200
    assert carom.Mask(game.picture).read() == game.ground.shape.read()
    assert game.ground.shape.count < 896 * 170


def test_crates(play):
    game = play("crates", 260, [pygame.K_RIGHT])
    assert any(body.position.y > 400 for body in game.space.bodies if body.mass == 1)
    assert game.world.overlapping(game.hero) == []


@pytest.mark.parametrize(
    "page", [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))], ids=lambda page: page.name
)
def test_listings(page, monkeypatch, capsys):
    """A page's listings run in turn, and print the line after each `# Prints:`."""
    monkeypatch.chdir(ROOT)
    names = {}
    for code in re.findall(r"^```python\n(.*?)^```", page.read_text("utf-8"), re.M | re.S):
        exec(compile(code, str(page), "exec"), names)
        assert capsys.readouterr().out.splitlines() == re.findall(r"# Prints: (.*)", code)
