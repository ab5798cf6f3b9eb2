#!/bin/sh
# play.sh CAROM LEVEL: `carom play` as a user meets it, on a machine without a display.
set -eu
carom=$1 level=$2
. "$(dirname "$0")/../expect.sh"
unset DISPLAY WAYLAND_DISPLAY SDL_VIDEODRIVER

expect 0 'There is no display' play
for demo in platformer top-down bullets billiards two-balls shapes absolute broad-phase terrain \
    tunnelling; do
    grep -q "^$demo: [0-9]* ticks, .* the replay matched" 0.txt
    test "$(head -c 4 "carom-play/$demo.png" | tail -c 3)" = PNG
done

expect 0 '  billiards    Every impact' play --help
expect 2 'no demo or level "biliards"; the demos are platformer, top-down' play biliards
expect 2 'are for a level' play shapes --top-down
expect 2 'cannot make the folder "no/such"' play shapes --out no/such
expect 2 'cannot write "0.txt/shapes.png"' play shapes --out 0.txt
expect 2 'missing.tmx' play missing.tmx
echo '<map' >broken.tmx
expect 2 'broken.tmx: line ' play broken.tmx

expect 0 'platformer' play "$level" --headless --out walk
grep -q 'distance  *[1-9][0-9][0-9] px' 0.txt
test -s walk/level.png
expect 0 'top-down' play "$level" --top-down

# Three floors, too far apart to jump between: the one that it ends on tells where it started.
for marker in 'name="Player"' 'type="SPAWN"' 'name="mainPlayer"' 'name="Hero start"'; do
    cat >floors.tmx <<END
<map orientation="orthogonal" width="250" height="60" tilewidth="16" tileheight="16">
 <objectgroup name="Collision"><object y="100" width="4000" height="8"/>
  <object y="500" width="4000" height="8"/><object y="900" width="4000" height="8"/></objectgroup>
 <objectgroup><object name="EnemySpawn" x="99" y="90"/><object $marker x="99" y="890"/></objectgroup>
</map>
END
    expect 0 ', 900.00' play floors.tmx --headless
done
