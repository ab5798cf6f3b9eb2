"""Run where a wheel is installed: the package is whole, and reads every format."""

import base64
import struct
import sys
import zlib
from importlib import metadata
from pathlib import Path

import carom

package = Path(carom.__file__).parent
assert package.is_relative_to(sys.prefix)
assert {"py.typed", "_carom.pyi", "pygame.py", "pymunk.py"} <= {f.name for f in package.iterdir()}
licenses = {file.name for file in metadata.files("carom") if "licenses" in file.parts}
assert {"LICENSE", "jansson", "sodium", "zstd"} <= licenses
assert "expat" in licenses or sys.platform == "darwin"
assert not {"pygame", "numpy", "pymunk"} & sys.modules.keys()

for sample in (Path(__file__).parents[1] / "level" / "samples").iterdir():
    assert carom.load_level(sample).pieces, sample

cell = struct.pack("<I", 1)
zstd_frame = bytes.fromhex("28b52ffd 2004 210000") + cell  # one raw block
for compression, data in ("zlib", zlib.compress(cell)), ("zstd", zstd_frame):
    text = f"""<map orientation="orthogonal" width="1" height="1" tilewidth="16" tileheight="16">
      <tileset firstgid="1" name="rock" tilewidth="16" tileheight="16" tilecount="1" columns="1"/>
      <layer name="Collision" width="1" height="1">
        <data encoding="base64" compression="{compression}">{base64.b64encode(data).decode()}</data>
      </layer></map>"""
    world = carom.World()
    carom.load_level("one.tmx", read={"one.tmx": text.encode()}.get).add_to(world)
    ball = world.add(carom.Circle((8, -50), 4))
    ball.move((0, 1000))
    assert ball.center == (8, -4)

print("carom", carom.__version__, "works from", package)
