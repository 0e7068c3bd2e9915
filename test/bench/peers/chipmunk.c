// chipmunk COUNT: the pile of test/bench/primitives/pile.cart in Chipmunk, with 5 iterations and no
// sleeping. Prints its deepest overlap, then a step's microseconds.
#include "runtime/os/clock.h"

#include <chipmunk/chipmunk.h>
#include <stdio.h>
#include <stdlib.h>

enum { DEPTH = 10, RADIUS = 4, FLOOR = 120, SETTLE = 300, FRAMES = 360, WINDOW = 30 };
#define PITCH 8.25
#define FRICTION 0.5 // multiplied together, as much as there is between our circles

static void add_wall(cpSpace *space, cpBB box) {
  cpSpaceAddShape(space, cpBoxShapeNew2(cpSpaceGetStaticBody(space), box, 0));
}

// Chipmunk's defaults are in seconds.
static cpSpace *make_pile(int count) {
  int across = count / DEPTH;
  double width = ceil((ceil(across * PITCH) + RADIUS) / 4) * 4;
  cpSpace *space = cpSpaceNew();
  cpSpaceSetIterations(space, 5);
  cpSpaceSetGravity(space, cpv(0, 0.06 * 60 * 60));
  add_wall(space, cpBBNew(-8, FLOOR, width + 8, FLOOR + 8));
  add_wall(space, cpBBNew(-8, 0, 0, FLOOR));
  add_wall(space, cpBBNew(width, 0, width + 8, FLOOR));
  for (int i = 0; i < count; i++) {
    int row = i / across, column = i % across;
    cpBody *body = cpSpaceAddBody(space, cpBodyNew(1, INFINITY));
    double x = RADIUS + column * PITCH + row % 2 * RADIUS + i * 37 % 11 / 50.0;
    cpBodySetPosition(body, cpv(x, FLOOR - 6 - row * 9));
    cpShapeSetFriction(cpSpaceAddShape(space, cpCircleShapeNew(body, RADIUS, cpvzero)), FRICTION);
  }
  return space;
}

static void measure_contact(cpBody *body, cpArbiter *arbiter, void *deepest) {
  (void)body;
  *(double *)deepest = fmax(*(double *)deepest, -cpArbiterGetDepth(arbiter, 0));
}

static void measure_body(cpBody *body, void *deepest) {
  cpBodyEachArbiter(body, measure_contact, deepest);
}

int main(int argc, char **argv) {
  if (argc != 2) return 2;
  cpSpace *space = make_pile((int)strtol(argv[1], NULL, 10));
  double elapsed[FRAMES + 1] = {0}, best = INFINITY;
  for (int frame = 1; frame <= FRAMES; frame++) {
    double start = clock_seconds(), deepest = 0;
    cpSpaceStep(space, 1 / 60.0);
    elapsed[frame] = elapsed[frame - 1] + clock_seconds() - start;
    if (frame >= SETTLE + WINDOW) best = fmin(best, elapsed[frame] - elapsed[frame - WINDOW]);
    if (frame != SETTLE && frame != FRAMES) continue;
    cpSpaceEachBody(space, measure_body, &deepest);
    printf("overlap %.3f\n", deepest);
  }
  printf("%.2f\n", best / WINDOW * 1e6);
  return 0;
}
