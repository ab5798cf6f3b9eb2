"""Collision for 2D games that want exact control and no physics engine.

`carom.pygame` has a drop-in for pygame.sprite and debug drawing, and `carom.pymunk` joins a world
to a pymunk space. Neither is imported until you import it.
"""

from carom._carom import *  # noqa: F403
from carom._carom import __version__ as __version__
