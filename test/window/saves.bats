#!/usr/bin/env bats
# shellcheck disable=SC2154

bats_require_minimum_version 1.5.0
load window

@test "an empty XDG_DATA_HOME is the same as none" {
  mkdir -p .local/share
  echo $'-- id: once\nsaveData(1) function draw() end' >once.cart
  XDG_DATA_HOME='' "$DUSK8" once.cart --frames 1
  [ -f .local/share/dusk8/saves/once.save ]
}

@test "processes that write at the same moment lose no record" {
  cat >racer.cart <<'CART'
-- id: racer
local me = random(1 << 40)
function update()
  saveRecord("racer " .. me, me)
end
CART
  pids=()
  for seed in 1 2 3 4 5 6 7 8; do
    SDL_VIDEODRIVER=dummy "$DUSK8" racer.cart --seed "$seed" --frames 2 2>>err 3>&- &
    pids+=($!)
  done
  for pid in "${pids[@]}"; do wait "$pid"; done

  [ "$(grep -c '^record=' data/dusk8/saves/racer.records)" = 8 ]
}

@test "of processes that all began without a save, each one's is the save or is kept" {
  cat >racer.cart <<'CART'
-- id: racer
local me = random(1 << 40)
log("began", me)
function update()
  if loadRecord("go") then saveData(me) log("saved") end
end
CART
  pids=()
  for seed in 1 2 3 4; do
    SDL_VIDEODRIVER=dummy "$DUSK8" racer.cart --seed "$seed" >"racer-$seed" 2>>err 3>&- &
    pids+=($!)
  done
  for seed in 1 2 3 4; do eventually grep -q began "racer-$seed"; done
  mkdir -p data/dusk8/saves
  printf 'dusk8 records 1\nrecord="go",1\n' >go
  mv go data/dusk8/saves/racer.records
  for seed in 1 2 3 4; do eventually grep -q saved "racer-$seed"; done
  kill "${pids[@]}"
  for pid in "${pids[@]}"; do wait "$pid"; done

  for seed in 1 2 3 4; do
    grep -qw "$(head -n 1 "racer-$seed" | cut -f 2)" data/dusk8/saves/racer.{save,kept}
  done
}

@test "8Bomb takes over the best score of its released save" {
  mkdir data/dusk8/saves
  cat >data/dusk8/saves/8bomb.save <<'SAVE'
dusk8 save 1 f7d1d3df0b2e75b4
{best=412}
owner 041857a49346cae8 3220f4ee49bf051c 8Bomb
SAVE
  "$DUSK8" 8bomb --frames 2
  grep -qx 'record="best",412' data/dusk8/saves/8bomb.records
}
