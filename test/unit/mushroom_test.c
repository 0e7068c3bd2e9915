// Mushroom's organism can creep for ever: its grid, search and body must not grow as it goes.
#include "test/unit/carts.h"
#include "test/unit/unit.h"

#include <stdlib.h>
#include <string.h>

enum { SETTLED = 500, DISTANCE = 2000, FRAME_LIMIT = 20000 };

// Pieces come and go. Keeping every erased cell would take over ten times this.
enum { SLACK = 96 << 10 };

// In place of the game's main.lua: a long plain, and an eraser that bites the hindmost cell.
static const char CREEPING[] =
    "local Eraser, Level, Stage = require 'eraser', require 'level', require 'stage'\n"
    "local plain = Level.build{ width = 2300, ground = { 0, 120, 2300, 120 },\n"
    "  checkpoints = { { x = 60, y = 120 } } }\n"
    "local stage = Stage.new(plain, Eraser.new())\n"
    "function update()\n"
    "  assert(stage.organism:leader().grid.width < 80)\n"
    "  local tail = { worldX = math.huge }\n"
    "  for _, cell in ipairs(stage.organism:leader().cells) do\n"
    "    if cell.worldX < tail.worldX then tail = cell end\n"
    "  end\n"
    "  local x, y = tail.worldX - stage.cameraX - 10, tail.worldY - stage.cameraY\n"
    "  stage.eraser:moveTo(x, y, stage.organism:count() > 85 and Eraser.BIG or 0)\n"
    "  log(tail.worldX - 60)\n"
    "  stage:update()\n"
    "end\n";

static void note_distance(void *distance, const char *line, size_t size) {
  (void)size;
  *(double *)distance = strtod(line, NULL);
}

TEST(an_organism_creeps_2000_pixels_with_flat_memory) {
  double distance = 0;
  Console *console = console_from_path(
      "carts/mushroom", &(ConsoleOptions){.log = note_distance, .context = &distance});
  Bytes *source = &console->host.cart->modules[0].source, own_source = *source;
  *source = (Bytes){(char *)CREEPING, strlen(CREEPING)};
  assert_running(console, console_start(console, STEP_PLAIN));

  size_t most_early = 0, most_late = 0;
  for (int frame = 1; distance < DISTANCE; frame++) {
    assert_in_range(frame, 1, FRAME_LIMIT);
    assert_running(console, console_step(console, (Input){0}, STEP_PLAIN));
    if (frame % 60 != 0) continue;
    console_collect(console);
    size_t *most = distance < SETTLED ? &most_early : &most_late;
    *most = MAX(*most, arena_bytes_used(console->machine->arena));
  }
  assert_in_range(most_late, 1, most_early + SLACK);
  *source = own_source;
  console_discard(console);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(an_organism_creeps_2000_pixels_with_flat_memory),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
