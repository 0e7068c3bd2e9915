#!/usr/bin/env bats
# Maps as Tiled saves them. The picture beside each folder of inputs is from Tiled's own rasteriser.

bats_require_minimum_version 1.5.0

setup() {
  inputs=$PWD/test/inputs/tiled
  cd "$BATS_TEST_TMPDIR" || return
  mkdir -p game/maps
  cp "$inputs/two-tilesets/sprites.png" game
  echo 'function draw() end' >game/main.lua
}

SHEET='<tileset firstgid="1" name="s" tilewidth="8" tileheight="8"><image source="sprites.png"/></tileset>'
LAYER='<layer name="a" width="2" height="1"><data encoding="csv">1,2</data></layer>'

# Prints a map that holds $1. Any $2 takes the place of its attributes.
tmx() {
  echo "<map ${2:-orientation='orthogonal' width='2' height='1' tilewidth='8' tileheight='8'}>$1</map>"
}

logs() {
  echo "$1" >game/main.lua
  rm -f game.cart
  "$DUSK8" pack game -o game.cart
  for cart in game game.cart; do
    [ "$("$DUSK8" run $cart --headless --frames 1 | xargs)" = "$2" ]
  done
}

refused() {
  run -1 "$DUSK8" run game --headless --frames 1
  [[ $output == *"$1"* ]]
}

@test "each map draws as Tiled draws it, from its folder, packed and unpacked" {
  for folder in "$inputs"/*/; do
    rm -rf again
    "$DUSK8" pack "$folder" -o one.cart
    "$DUSK8" unpack one.cart -o again
    for cart in "$folder" one.cart again; do
      run -0 "$DUSK8" run "$cart" --headless --frames 1 --screenshot shot.png
      [ -z "$output" ]
      compare -metric AE shot.png "${folder%/}.png" null:
    done
    "$DUSK8" pack again -o two.cart
    cmp one.cart two.cart
  done
}

@test "objects have their top left corner, and what their template and tile give them" {
  echo '<template><object name="bat" type="foe" width="4" height="6"><properties>
    <property name="hp" type="int" value="2"/></properties></object></template>' >game/bat.tx
  tmx '<tileset firstgid="1" tilewidth="8" tileheight="8"><image source="sprites.png"/>
    <tile id="1" class="coin"><properties><property name="type" type="int" value="7"/></properties></tile></tileset>'"$LAYER"'
    <group offsetx="8"><objectgroup name="things">
      <object gid="2" x="16" y="24" width="8" height="8"/>
      <object template="bat.tx" x="1.5" y="2"/>
      <object name="é #]]" x="10" y="10"><polygon points="0,0 -4,2 6,-3"/><properties>
        <property name="on" type="bool" value="true"/><property name="two words">a
b</property><property name="loot" type="class"><properties>
        <property name="odds" type="float" value="0.1"/></properties></property></properties></object>
    </objectgroup></group><objectgroup name="none"/>' >game/map.tmx
  logs 'for _, o in ipairs(mapObjects("things")) do log(o.name, o.class, o.x, o.y, o.width, o.height) end
    local p = mapObjects()[3].properties
    log(mapObjects(1)[2].properties.hp, p.on, #p["two words"], p.loot.odds, #mapObjects("none"), getTile(1, 0, "a").type)' \
    'coin 24 16 8 8 bat foe 9.5 2 4 6 é #]] 14 7 10 5 2 true 3 0.1 0 7'
}

@test "objects that point to each other have ids" {
  tmx '<objectgroup><object id="4" name="door"/></objectgroup>' >game/map.tmx
  logs 'log(mapObjects()[1].id)' nil
  tmx '<objectgroup><object id="4" name="door"/></objectgroup><objectgroup><object id="9">
    <properties><property name="opens" type="object" value="4"/></properties></object></objectgroup>' >game/map.tmx
  logs 'local door, switch = table.unpack(mapObjects()) log(door.id, switch.id, switch.properties.opens)' '4 9 4'
}

@test "a tile keeps its number until one of the cart's own sprites takes it" {
  mv game/sprites.png game/tiles.png
  tmx "${SHEET/sprites.png/tiles.png}$LAYER" >game/map.tmx
  add_sprite() {
    echo "@$1"
    yes 11111111 | head -8
  } >>game/sprites.txt

  logs 'log(getTile(1, 0).number)' 1
  add_sprite 100
  logs 'log(getTile(1, 0).number)' 1
  add_sprite 0
  logs 'log(getTile(1, 0).number)' 17
  add_sprite 1
  add_sprite 64
  logs 'log(getTile(1, 0).number, Grid.sprite(64):get(0, 0))' '17 9'
  add_sprite 20
  logs 'log(getTile(1, 0).number, Grid.sprite(20):get(0, 0))' '33 9'
}

@test "a tile's type wins over its sprite's, with a warning" {
  tmx "${SHEET/<image/<tile id=\"1\" type=\"7\"/><image}$LAYER" >game/map.tmx
  echo '@1 type=3' >game/sprites.txt
  echo 'log(getTile(1, 0).type)' >game/main.lua
  run -0 "$DUSK8" run game --headless --frames 1
  [[ $output == *"map.tmx: sprite 1 gets its tile's type, 7, in place of 3"$'\n'7 ]]
}

@test "an infinite map moves to 0, 0 with its objects" {
  echo '{"orientation": "orthogonal", "infinite": true, "tilewidth": 8, "tileheight": 8,
    "tilesets": [{"firstgid": 1, "image": "..\/sprites.png", "tilewidth": 8, "tileheight": 8}],
    "layers": [{"type": "tilelayer", "chunks": [{"x": -16, "y": -32, "width": 2, "height": 1, "data": [3,
      0]}, {"x": 200, "y": 0, "width": 1, "height": 1, "data": [2147483652]}]},
      {"type": "objectgroup", "objects": [{"x": -120, "y": -256}]}]}' >game/maps/wide.tmj
  logs 'loadMap("wide") local o = mapObjects()[1]
    log(getTile(0, 0).number, getTile(216, 32).number, getTile(216, 32).flipH, o.x, o.y, mapSize())' \
    '2 3 true 8 0 217 64'
}

@test "what cannot be drawn is refused by name" {
  tmx "" "orientation='isometric'" >game/map.tmx
  refused 'game/map.tmx: the map is isometric'
  tmx "" "orientation='hexagonal'" >game/map.tmx
  refused 'hexagonal'
  tmx "" "orientation='orthogonal' tilewidth='12' tileheight='12'" >game/map.tmx
  refused '12x12, but their sides must be multiples of 8'
  tmx "$SHEET${LAYER/\"csv\"/\"base64\" compression=\"zstd\"}" >game/map.tmx
  refused 'compressed with zstd'
  tmx "$SHEET$LAYER$LAYER$LAYER$LAYER$LAYER$LAYER$LAYER$LAYER$LAYER" >game/map.tmx
  refused 'over 8 tile layers'
  tmx "$SHEET${LAYER/1,2/1,2,3}" >game/map.tmx
  refused "layer 'a' is damaged, or is not 2x1"
  mv game/sprites.png game/Tiles.PNG
  tmx "${SHEET/sprites.png/tiles.png}$LAYER" >game/map.tmx
  refused "it needs 'tiles.png': rename 'Tiles.PNG'"
  printf '<map>\n<layer>' >game/map.tmx
  refused 'game/map.tmx:2: cannot read the XML'
}

@test "no path in a map leads out of the cart's folder" {
  cp game/sprites.png outside.png
  ln -s ../outside.png game/link.png
  ln -s .. game/up
  for path in ../outside.png maps/../../outside.png '..\outside.png' "$PWD/outside.png" C:/a.png link.png up/outside.png; do
    tmx "${SHEET/sprites.png/$path}$LAYER" >game/map.tmx
    refused "outside the cart's folder"
  done
}

@test "a map that would swell is refused in little memory" {
  # The sanitizers reserve terabytes of addresses.
  if (ulimit -v 400000 && "$DUSK8" --version) &>/dev/null; then ulimit -v 400000; fi
  zeros=$(head -c 50000000 /dev/zero | gzip -1 | base64 -w0)
  for side in 2 1024 60000; do
    tmx "$SHEET<layer width='$side' height='$side'><data encoding='base64' compression='gzip'>$zeros</data></layer>" >game/map.tmx
    refused "${side}x$side"
  done
  { echo '<!DOCTYPE map [<!ENTITY a "aaaa">]>' && tmx '&a;'; } >game/map.tmx
  refused DOCTYPE
  tmx "$(yes '<object/>' | head -200000)" >game/map.tmx
  refused 'too many elements'
  rm game/map.tmx
  yes '{},' | head -1000000 >game/map.tmj
  refused 'too large'
}

@test "an older kind of map wins, and a bad further map is an error only when it is loaded" {
  echo 05 >game/map.txt
  echo '<broken' | tee game/map.tmx >game/maps/cave.tmx
  echo 'log(getTile(0, 0).number) log(pcall(loadMap, "cave"))' >game/main.lua
  "$DUSK8" run game --headless --frames 1 >logged 2>warned
  [[ $(<warned) == *"map.tmx: left out: the map in map.txt is used"*"maps/cave.tmx:"* ]]
  [[ $(<logged) == 5*false*"maps/cave.tmx:1: cannot read the XML"* ]]
}

@test "a further map does not change the sprites of a cart that never loads one" {
  cp "$inputs/large-tiles/"{*.png,*.tsx,*.tmx} game/maps
  run -0 "$DUSK8" unpack game -o out
  [[ $output == *"no code calls loadMap"* ]]
  [ "$(grep -c @ out/sprites.txt)" -le 32 ]
  logs 'loadMap("map") log(getTile(0, 0).number >= 32)' true
}
