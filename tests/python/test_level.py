import gc

import pytest

import carom

MAP = b"""<map orientation="orthogonal" width="2" height="1" tilewidth="16" tileheight="16">
  <tileset firstgid="1" name="rock" tilewidth="16" tileheight="16" tilecount="2" columns="2">
    <tile id="1" type="lava"><properties><property name="damage" type="int" value="3"/>
    </properties></tile></tileset>
  <layer name="Ground" width="2" height="1"><properties><property name="damage" value="none"/>
    <property name="wet" type="bool" value="true"/></properties>
    <data encoding="csv">1,2</data></layer>
  <objectgroup name="Things"><object id="7" name="exit" x="40" y="0" width="8" height="8">
    <properties><property name="to" type="class"><properties>
    <property name="x" type="float" value="1.5"/></properties></property></properties>
  </object></objectgroup></map>"""
RULES = [{"layer": "Ground"}, {"name": "exit", "role": "sensor"}]


def test_from_a_file_to_what_was_hit():
    level = carom.load_level("a.tmx", read={"a.tmx": MAP}.get, rules=RULES)
    worlds = carom.World(), carom.World()
    added = [level.add_to(world, sensor={"layer": "door", "owner": 5}) for world in worlds]
    for world in worlds:
        lava = level.source_of(world.raycast((20, -9), (20, 9)))
        assert (lava.cell, lava.tile.class_name, lava.layer.name) == ((1, 0), "lava", "Ground")
        assert lava.properties == {"damage": 3, "wet": True}
        [door] = world.at((44, 4), "door")
        assert (door.sensor, door.fixed, door.owner) == (True, True, 5)
        assert level.source_of(door).object.properties == {"to": {"x": 1.5}}
        assert level.source_of(world.add(door)) is None
    assert level.source_in(0, (0, 0)).properties["damage"] == "none"
    assert added[0].remove() == len(level.pieces) == 2


def test_parts_outlive_the_name_of_their_level(root):
    spawn = carom.load_level(root / "examples/levels/cavern.tmx").find("spawn")
    gc.collect()
    assert (spawn.kind, spawn.position, spawn.tile) == ("point", (40, 416), None)
    assert [layer.name for layer in spawn.layer.map.layers][::2] == ["Collision", "Things"]
    assert spawn.layer.map.bounds == (0, 0, 896, 480)
    assert repr(spawn.layer.objects[0]) == "<carom.LevelObject 'spawn'>"


def test_errors(tmp_path):
    with pytest.raises(FileNotFoundError, match=r"missing\.tmx"):
        carom.load_level(tmp_path / "missing.tmx")
    with pytest.raises(FileNotFoundError, match=r"missing\.tmx"):
        carom.load_level("missing.tmx", read={}.get)
    with pytest.raises(IsADirectoryError):
        carom.load_level(tmp_path)
    with pytest.raises(ValueError, match=r"a\.tmx"):
        carom.load_level("a.tmx", read=lambda path: b"<map")
    with pytest.raises(ZeroDivisionError):
        carom.load_level("a.tmx", read=lambda path: 1 / 0)
    with pytest.raises(TypeError, match="what read returns"):
        carom.load_level("a.tmx", read=str)
    with pytest.raises(TypeError, match="'colour'"):
        carom.load_level("a.tmx", rules=[{"colour": "red"}])
