#!/usr/bin/env bash
# large_cart.sh COPIES: prints a cart that is that many times the size of a usual game, 80 KB.
set -euo pipefail

echo 'actors = {}'
for ((number = 1; number <= $1 * 350; number++)); do
  cat <<LUA
-- Moves actor $number, and turns it round at the walls.
actors[$number] = function(actor, speed)
  if actor.x < 0 or actor.x > 127 then actor.way = -actor.way end
  return { x = actor.x + speed, name = "actor $number" }
end
LUA
done
