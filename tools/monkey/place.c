#include "tools/monkey/place.h"

#include "runtime/base/list.h"

static Trail *trail_retain(Trail *trail) {
  if (trail) trail->references++;
  return trail;
}

static void trail_release(Position *position, Trail *trail) {
  while (trail && --trail->references == 0) {
    Trail *earlier = trail->earlier;
    position->bytes -= sizeof *trail;
    free(trail);
    trail = earlier;
  }
}

void position_advance(Position *position, Input input) {
  Trail *last = position->trail;
  if (last && last->references == 1 && input_equals(last->move.input, input)) {
    last->move.frames++;
    return;
  }
  position->trail = or_abort(malloc(sizeof(Trail)));
  *position->trail = (Trail){last, {input, 1}, 1};
  position->bytes += sizeof(Trail);
}

void position_reset(Position *position, uint64_t seed) {
  trail_release(position, position->trail);
  place_release(position, position->last);
  position->trail = NULL;
  position->last = NULL;
  position->seed = seed;
}

void position_go_to(Position *position, Place *place) {
  place->references++;
  position_reset(position, place->seed);
  position->last = place;
  position->trail = trail_retain(place->trail);
  console_restore(position->console, place->snapshot);
}

Move *position_moves(const Position *position) {
  size_t count = 0;
  for (const Trail *trail = position->trail; trail; trail = trail->earlier) count++;
  Move *moves = NULL;
  arrsetlen(moves, count);
  for (const Trail *trail = position->trail; count > 0; trail = trail->earlier)
    moves[--count] = trail->move;
  return moves;
}

Place *place_take(Position *position, Habit habit) {
  Place *last = position->last;
  uint32_t frame = position->console->machine->frame;
  if (!last || last->frame != frame) {
    Place *place = or_abort(malloc(sizeof *place));
    *place = (Place){console_snapshot(position->console, last ? last->snapshot : NULL),
                     trail_retain(position->trail),
                     position->seed,
                     frame,
                     habit,
                     1};
    position->bytes += sizeof *place + snapshot_added_bytes(place->snapshot);
    place_release(position, last);
    position->last = place;
  }
  position->last->references++;
  return position->last;
}

void place_release(Position *position, Place *place) {
  if (!place || --place->references > 0) return;
  position->bytes -= sizeof *place + snapshot_free(place->snapshot);
  trail_release(position, place->trail);
  free(place);
}
