#include "runtime/dev/trails.h"

#include "runtime/base/list.h"
#include <stdlib.h>
#include <string.h>

enum {
  SPACING = 6, // in frames
  SAMPLE_LIMIT = 2 * TRAIL_FRAMES / SPACING + 1,
  SCROLL_LIMIT = 30, // in pixels, between two samples
  SCROLL_STRIDE = 3,
  // A picture that differs in more pixels than this shows another scene.
  SCENE_CHANGE = SCREEN_PIXELS / 3,
};

typedef struct Shift {
  int x, y;
} Shift;

typedef struct Moment {
  uint8_t pixels[SCREEN_PIXELS];
  Shift shift; // from a place in the present picture to the same place in this one
  int64_t camera_x, camera_y;
  int8_t projected[SCREEN_PIXELS]; // -1 where it has nothing to say
} Moment;

// The frames that are SPACING apart and include the present one.
typedef struct Stretch {
  uint32_t first;
  int count, present;
} Stretch;

// Where it can, it leaves out the frames from before the last edit.
static Stretch stretch_around(const Dev *dev) {
  const History *history = dev_history(dev);
  uint32_t frame = history_frame(history), last = history_replay(history)->run.last_frame;
  uint32_t first = dev_predates_edit(dev) || arrlen(dev->edit_frames) == 0
                       ? history_first_frame(history)
                       : arrlast(dev->edit_frames);
  int before = (int)MIN(frame - MIN(frame, first + 1), TRAIL_FRAMES) / SPACING;
  int after = (int)MIN(last - frame, TRAIL_FRAMES) / SPACING;
  return (Stretch){frame - (uint32_t)(before * SPACING), before + 1 + after, before};
}

static bool redraw(Dev *dev, Redraw what, uint8_t *pixels) {
  Snapshot *before = dev_begin_preview(dev);
  bool drew = console_redraw(dev_console(dev), what, pixels);
  dev_end_preview(dev, before);
  return drew;
}

static bool draw_actors(Dev *dev, Stretch stretch) {
  Timeline *timeline = dev->session->timeline;
  uint8_t unused[SCREEN_PIXELS] = {0};
  if (!redraw(dev, REDRAW_ACTORS, unused)) return false;
  uint32_t present = dev_frame(dev);
  int64_t left, top;
  inspect_scene_camera(dev_console(dev)->machine, &left, &top);
  for (int i = 0; i < stretch.count; i++) {
    history_seek(dev_history(dev), stretch.first + (uint32_t)(i * SPACING));
    // Every moment is seen through the present one's camera.
    Canvas *canvas = &dev_console(dev)->machine->canvas, kept = *canvas;
    canvas->scene_x = canvas->camera_x = left;
    canvas->scene_y = canvas->camera_y = top;
    redraw(dev, REDRAW_FADED_ACTORS, timeline_picture(timeline));
    *canvas = kept;
  }
  history_seek(dev_history(dev), present);
  return redraw(dev, REDRAW_ACTORS, timeline_picture(timeline));
}

// -1 outside the picture.
static int color_at(const uint8_t *pixels, int x, int y, Shift shift) {
  x += shift.x;
  y += shift.y;
  return (unsigned)x < SCREEN_SIZE && (unsigned)y < SCREEN_SIZE ? pixels[y * SCREEN_SIZE + x] : -1;
}

// An estimate of how many pixels differ. Sliding a picture out of sight is no way to match it.
static int mismatch(const uint8_t *from, const uint8_t *to, Shift shift) {
  int eighths = 0;
  for (int y = 0; y < SCREEN_SIZE; y += SCROLL_STRIDE)
    for (int x = y % SCROLL_STRIDE; x < SCREEN_SIZE; x += SCROLL_STRIDE) {
      int color = color_at(to, x, y, shift);
      eighths += color < 0 ? 1 : 8 * (color != from[y * SCREEN_SIZE + x]);
    }
  return eighths * SCROLL_STRIDE * SCROLL_STRIDE / 8;
}

// How far one picture has scrolled from another, for a cart that does not use the camera.
static Shift find_scroll(const uint8_t *from, const uint8_t *to) {
  Shift best = {0};
  int unmoved = mismatch(from, to, best), least = unmoved;
  for (int pass = 0; pass < 3 && least > 0; pass++) {
    Shift centre = best;
    for (int step = -SCROLL_LIMIT; step <= SCROLL_LIMIT; step++) {
      Shift tried = pass % 2 ? (Shift){centre.x, step} : (Shift){step, centre.y};
      int cost = mismatch(from, to, tried);
      if (cost < least) least = cost, best = tried;
    }
  }
  // Another scene matches a little better somewhere, by chance.
  return least > SCENE_CHANGE / 2 && 2 * least > unmoved ? (Shift){0} : best;
}

// `near` is a moment closer to the present.
static void align(Moment *moment, const Moment *near) {
  Shift step = {(int)CLAMP(near->camera_x - moment->camera_x, -SCREEN_SIZE, SCREEN_SIZE),
                (int)CLAMP(near->camera_y - moment->camera_y, -SCREEN_SIZE, SCREEN_SIZE)};
  if (!(moment->camera_x | moment->camera_y | near->camera_x | near->camera_y))
    step = find_scroll(near->pixels, moment->pixels);
  moment->shift = (Shift){near->shift.x + step.x, near->shift.y + step.y};
}

static bool patch_matches(const uint8_t *pixels, int x, int y, const uint8_t *present, Shift back) {
  static const Shift PATCH[] = {{0, 0}, {-1, 0}, {1, 0}, {0, -1}, {0, 1}, {-2, 0}, {2, 0}};
  for (size_t i = 0; i < COUNT_OF(PATCH); i++) {
    int own = color_at(pixels, x, y, PATCH[i]);
    if (own >= 0 && own != color_at(present, x + back.x, y + back.y, PATCH[i])) return false;
  }
  return true;
}

// Whether a pixel is of a backdrop or a score, which scroll by only a share of the scene's shift.
static bool is_backdrop(const Moment *moment, int x, int y, const uint8_t *present) {
  Shift shift = moment->shift;
  int steps = MAX(abs(shift.x), abs(shift.y));
  for (int i = 0; i < steps; i++) {
    Shift back = {-shift.x * i / steps, -shift.y * i / steps};
    if (patch_matches(moment->pixels, x, y, present, back)) return true;
  }
  return false;
}

// Moves a moment's pixels to where they are in the present picture, and leaves out backdrops.
static void project(Moment *moment, const uint8_t *present) {
  int8_t *colors = moment->projected;
  int differing = 0;
  for (int i = 0; i < SCREEN_PIXELS; i++) {
    int x = i % SCREEN_SIZE + moment->shift.x, y = i / SCREEN_SIZE + moment->shift.y;
    int color = color_at(moment->pixels, x, y, (Shift){0});
    if (color >= 0 && color != present[i] && is_backdrop(moment, x, y, present)) color = -1;
    differing += color >= 0 && color != present[i];
    colors[i] = (int8_t)color;
  }
  if (differing > SCENE_CHANGE) memset(colors, -1, sizeof moment->projected);
}

// A colour is background if it is the usual one in its place, and is there at the start or the end.
// A rare one is something passing. The palette is a ramp, so a mean of colours is a blend.
static uint8_t ghost_at(const Moment *moments, int count, int place, uint8_t present) {
  int seen[COLOR_COUNT] = {0}, total = 0, first = 0, last = 0;
  for (int i = 0; i < count; i++) {
    if (moments[i].projected[place] < 0) continue;
    last = (uint8_t)moments[i].projected[place];
    if (total++ == 0) first = last;
    seen[last]++;
  }
  if (first != present && last != present) return present;
  int ghost = present;
  for (int color = 0; color < COLOR_COUNT; color++) {
    if (seen[color] > seen[present]) return present;
    bool is_passing = seen[color] > 0 && 3 * seen[color] <= total;
    if (is_passing && abs(color - present) > abs(ghost - present)) ghost = color;
  }
  return (uint8_t)(present + (ghost - present + (ghost > present) - (ghost < present)) / 2);
}

static void draw_ghosts(Dev *dev, Stretch stretch) {
  Timeline *timeline = dev->session->timeline;
  uint32_t present = dev_frame(dev);
  AUTO_FREE Moment *moments = or_abort(calloc(SAMPLE_LIMIT, sizeof *moments));
  for (int i = 0; i < stretch.count; i++) {
    history_seek(dev_history(dev), stretch.first + (uint32_t)(i * SPACING));
    dev_draw_present(dev, moments[i].pixels);
    inspect_scene_camera(dev_console(dev)->machine, &moments[i].camera_x, &moments[i].camera_y);
  }
  history_seek(dev_history(dev), present);
  for (int i = stretch.present - 1; i >= 0; i--) align(&moments[i], &moments[i + 1]);
  for (int i = stretch.present + 1; i < stretch.count; i++) align(&moments[i], &moments[i - 1]);
  for (int i = 0; i < stretch.count; i++) project(&moments[i], timeline_picture(timeline));
  for (int i = 0; i < SCREEN_PIXELS; i++)
    timeline_picture(timeline)[i] =
        ghost_at(moments, stretch.count, i, timeline_picture(timeline)[i]);
}

void trails_draw(Dev *dev) {
  Stretch stretch = stretch_around(dev);
  if (!draw_actors(dev, stretch)) draw_ghosts(dev, stretch);
}
