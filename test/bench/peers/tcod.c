// tcod SIZE: libtcod's Dijkstra map, four ways from 0, 0, over the grid that comes in as hex.
// Prints how many cells it reaches and the sum of their distances, then its microseconds.
#include "runtime/os/clock.h"

#include <libtcod/fov.h>
#include <libtcod/path.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int main(int count, char **arguments) {
  int size = count == 2 ? (int)strtol(arguments[1], NULL, 10) : 1;
  TCOD_Map *map = TCOD_map_new(size, size);
  for (int y = 0; y < size; y++) {
    for (int x = 0; x < size; x++) {
      char digits[3];
      if (scanf("%2s", digits) != 1) return 1;
      TCOD_map_set_properties(map, x, y, true, strcmp(digits, "00") == 0);
    }
  }

  TCOD_dijkstra_t field = TCOD_dijkstra_new(map, 0);
  double best = HUGE_VAL;
  for (int round = 0; round < (size <= 128 ? 50 : 3); round++) {
    double start = clock_seconds();
    TCOD_dijkstra_compute(field, 0, 0);
    best = fmin(best, clock_seconds() - start);
  }

  long long reached = 0, sum = 0;
  for (int i = 0; i < size * size; i++) {
    float distance = TCOD_dijkstra_get_distance(field, i % size, i / size);
    reached += distance >= 0;
    sum += distance >= 0 ? llroundf(distance) : 0;
  }
  printf("%lld %lld\n%f\n", reached, sum, best * 1e6);
  return 0;
}
