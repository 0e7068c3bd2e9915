#include "runtime/base/list.h"
#include "tools/command.h"
#include "tools/running/headless.h"
#include "tools/running/measure.h"

#include <inttypes.h>
#include <string.h>

enum { DEFAULT_FRAMES = 600, DEFAULT_ROWS = 10, KIB = 1024 };

// A day of play. Every frame's time is kept.
enum { FRAME_LIMIT = 24 * 60 * 60 * FRAME_RATE };

typedef struct Spread {
  double median, high, worst; // `high` is the 99th percentile
  uint32_t worst_frame;
} Spread;

static int compare_numbers(const void *first, const void *second) {
  double a = *(const double *)first, b = *(const double *)second;
  return (a > b) - (a < b);
}

// Sorts the values of frames 1 to `frames`.
static Spread spread_of(double *values, uint32_t frames) {
  uint32_t worst = 1;
  for (uint32_t frame = 2; frame <= frames; frame++)
    if (values[frame] > values[worst]) worst = frame;
  qsort(values + 1, frames, sizeof *values, compare_numbers);
  return (Spread){values[(frames + 1) / 2], values[frames - frames / 100], values[frames], worst};
}

static void print_frames(Measures *measures) {
  uint32_t late = 0, delayed = 0;
  for (uint32_t frame = 1; frame <= measures->frames; frame++) {
    if (measures->seconds[frame] > 1.0 / FRAME_RATE)
      late++;
    else if (measures->elapsed[frame] > 1.0 / FRAME_RATE)
      delayed++;
  }

  Spread time = spread_of(measures->seconds, measures->frames);
  Spread work = spread_of(measures->work, measures->frames);
  printf("%-10s %11s %11s %11s %11s %9s\n", "", "start", "median", "99%", "worst", "on frame");
  printf("%-10s %11.3f %11.3f %11.3f %11.3f %9" PRIu32 "\n", "time, ms", measures->seconds[0] * 1e3,
         time.median * 1e3, time.high * 1e3, time.worst * 1e3, time.worst_frame);
  printf("%-10s %11.0f %11.0f %11.0f %11.0f %9" PRIu32 "\n", "work", measures->work[0], work.median,
         work.high, work.worst, work.worst_frame);
  printf("\nFrames over %.1f ms: %" PRIu32 " of %" PRIu32 ". The worst takes %.1f%% of that.\n",
         1e3 / FRAME_RATE, late, measures->frames, time.worst * FRAME_RATE * 100);
  if (delayed > 0)
    printf("Other programs delayed %" PRIu32 " more past it. The times leave that out.\n", delayed);
  printf("Memory: %zu KiB at most and %zu KiB live at the end, of %d MiB.\n",
         measures->peak_bytes / KIB, measures->live_bytes / KIB, ARENA_SIZE / KIB / KIB);
}

static int compare_entries(const void *first, const void *second) {
  const ProfileEntry *a = first, *b = second;
  if (a->own != b->own) return a->own < b->own ? 1 : -1;
  if (a->total != b->total) return a->total < b->total ? 1 : -1;
  int by_file = strcmp(a->file, b->file);
  return by_file ? by_file : a->line != b->line ? a->line - b->line : strcmp(a->name, b->name);
}

static double percent(uint64_t count, const ProfileResult *result) {
  return 100.0 * (double)count / (double)result->samples;
}

static void print_entries(const char *heading, ProfileEntry *entries, uint64_t rows,
                          const ProfileResult *result) {
  if (!entries) return;
  qsort(entries, arrlenu(entries), sizeof *entries, compare_entries);
  printf("\n%s\n", heading);
  for (size_t i = 0; i < MIN(arrlenu(entries), rows); i++) {
    const ProfileEntry *entry = &entries[i];
    printf("%5.1f%%  ", percent(entry->own, result));
    if (entry->total > 0) printf("%5.1f%%  ", percent(entry->total, result));
    printf("%-*s  ", entry->total > 0 ? 24 : 32, entry->name);
    text_write_plain(stdout, entry->file, strlen(entry->file));
    printf(":%d\n", entry->line);
  }
}

static uint64_t own_samples(const ProfileEntry *entries) {
  uint64_t sum = 0;
  for (ptrdiff_t i = 0; i < arrlen(entries); i++) sum += entries[i].own;
  return sum;
}

static void print_profile(const Profile *profile, uint64_t rows) {
  ProfileResult result = profile_result(profile);
  if (result.samples == 0) {
    puts("\nThe frames were too short to sample: give more --frames.");
    return;
  }
  printf("Of %" PRIu64 " samples, %.0f%% are in Lua, %.0f%% in API calls and %.0f%% in sound and "
         "the console.\n",
         result.samples, percent(own_samples(result.functions), &result),
         percent(own_samples(result.calls), &result), percent(result.outside, &result));
  print_entries("   own   total  Lua function", result.functions, rows, &result);
  print_entries("   own  API or library call", result.calls, rows, &result);
  arrfree(result.functions);
  arrfree(result.calls);
}

static bool bench(const Cart *cart, const Recording *input, uint32_t frames, uint64_t rows,
                  Error *error) {
  if (frames < 1 || frames > FRAME_LIMIT)
    return fail(error, ERROR_USAGE, "dusk8 bench: give --frames a number from 1 to %d",
                FRAME_LIMIT);
  Measures measures;
  bool measured = measure_cart(cart, input, frames, &measures, error);
  if (measured) {
    print_frames(&measures);
    print_profile(measures.profile, rows);
  }
  measures_free(&measures);
  return measured;
}

static bool run(const Arguments *arguments, Error *error) {
  AUTO(Recording) input = {0};
  uint32_t frames = DEFAULT_FRAMES;
  uint64_t rows = DEFAULT_ROWS;
  if (!option_whole(arguments, "top", 1, UINT32_MAX, &rows, error) ||
      !read_run_input(arguments, &input, &frames, error))
    return false;
  AUTO(Cart) *cart = command_load_cart(arguments->operands[0], error);
  return cart && bench(cart, &input, frames, rows, error);
}

const Command command_bench = {
    .name = "bench",
    .order = 40,
    .operands = "CART",
    .summary = "Time a cart's frames, and show where the time goes",
    .details =
        "Runs the cart headless several times, and reports its frames' times and work, its "
        "memory, and the Lua functions and API calls that cost most. With no --input nothing "
        "is pressed, so most games stay on their title screen: record some play with `dusk8 "
        "run CART --record FILE`.",
    .options =
        (const Option[]){
            {"frames", "N", "Run N frames (default: the input's last, or 600)"},
            {"seed", "N", "Seed the random numbers (default: the input's, or 0)"},
            {"input", "FILE", "Play an input file"},
            {"top", "N", "List N functions and N calls (default: 10)"},
            {0},
        },
    .run = run,
};
