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

static void jump(Position *position, Place *place, uint64_t seed) {
  trail_release(position, position->trail);
  position->trail = place ? trail_retain(place->trail) : NULL;
  position->seed = seed;
  position->era = place ? place->era : 0;
  place_assign(position, &position->last, place);
}

void position_reset(Position *position, uint64_t seed) {
  jump(position, NULL, seed);
}

void position_go_to(Position *position, Place *place) {
  jump(position, place, place->seed);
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

Place *position_place(Position *position, Habit habit) {
  Place *last = position->last;
  uint32_t frame = position->console->machine->frame;
  if (last && last->frame == frame) return last;
  Place *place = or_abort(malloc(sizeof *place));
  *place = (Place){console_snapshot(position->console, last ? last->snapshot : NULL),
                   trail_retain(position->trail),
                   position->seed,
                   frame,
                   habit,
                   position->era};
  position->bytes += sizeof *place + snapshot_added_bytes(place->snapshot);
  place_assign(position, &position->last, place);
  return place;
}

void place_assign(Position *position, Place **holder, Place *place) {
  Place *old = *holder;
  *holder = place;
  if (place) place->references++;
  if (!old || --old->references > 0) return;
  position->bytes -= sizeof *old + snapshot_free(old->snapshot);
  trail_release(position, old->trail);
  free(old);
}
