// time_dev CART INPUT FILE NAME: what `dusk8 dev` costs, without a window, while a constant is
// dragged for a minute, while it is dragged in a paused game, and at rest. It prints a "name
// figure" a line, and writes none of the cart's files. Times are processor time.
#include "api/api.h"
#include "api/system/dev.h"
#include "api/system/system.h"
#include "runtime/base/list.h"
#include "runtime/cart/copy.h"
#include "runtime/dev/dev.h"
#include "runtime/dev/source.h"
#include "tools/builtin_carts.h"
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { MINUTE = 60 * FRAME_RATE, PAUSED_TICKS = 5 * FRAME_RATE };

static Session *session;
static Dev *dev;

static double cpu_ms(void) {
  return (double)clock() * 1000 / CLOCKS_PER_SEC;
}

static double kept_mib(void) {
  size_t bytes = history_bytes(timeline_history(session->timeline));
  for (ptrdiff_t i = 0; i < arrlen(dev->versions); i++) bytes += cart_bytes(dev->versions[i].cart);
  return (double)(bytes + arena_bytes_used(timeline_console(session->timeline)->machine->arena)) /
         (1 << 20);
}

static double tick(void) {
  double began = cpu_ms();
  session_advance(session, session->pacer.next);
  return cpu_ms() - began;
}

static int compare(const void *a, const void *b) {
  return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

// Gives the number a new value on every tick. Returns the time that only 1% of them exceed.
static double drag(const NumberPlace *place, int ticks) {
  static double times[MINUTE];
  for (int i = 0; i < ticks; i++) {
    char text[NUMBER_SIZE];
    snprintf(text, sizeof text, "%.4f", strtod(place->text, NULL) * (1 + (i % 50 + 1) / 100.0));
    dial_turn(dev, place, text);
    times[i] = tick();
  }
  if (dev->code != dev->newest) abort();

  qsort(times, (size_t)ticks, sizeof *times, compare);
  return times[ticks * 99 / 100];
}

static NumberPlace find_number(const Module *module, const char *name) {
  char *setting = text_format("%s = ", name);
  const char *number =
      (const char *)or_abort(strstr(module->source.data, setting)) + strlen(setting);
  free(setting);

  NumberPlace place = {.line = 1, .column = 1};
  for (const char *at = module->source.data; at < number; at++) {
    place.line += *at == '\n';
    place.column = *at == '\n' ? 1 : place.column + 1;
  }
  snprintf(place.file, sizeof place.file, "%s", module->file);
  snprintf(place.text, sizeof place.text, "%.*s", (int)strspn(number, "0123456789."), number);
  return place;
}

int main(int count, char **arguments) {
  if (count != 5) return 2;
  Error error;
  CartFiles *files = cart_files_on_disk(arguments[1]);
  Cart *cart = cart_read(files, &error);
  Recording input;
  if (!cart || !recording_read(arguments[2], &input, &error)) return error_report(&error, stderr);
  NumberPlace place = find_number(source_module(cart, arguments[3]), arguments[4]);

  Cart *overlay = builtin_cart_load(builtin_cart_find("dev", true), &error);
  SessionOptions options = {.api = api_topics,
                            .shell = builtin_cart_load(builtin_cart_find("shell", true), &error),
                            .shell_api = &api_system,
                            .storage = storage_in_folder(NULL),
                            .messages = stderr,
                            .location = arguments[1],
                            .script = &input};
  dev =
      dev_create(&(DevOptions){api_topics, overlay, &api_dev, cart, watch_files(files)}, &options);
  session = session_create(&options, &error);
  ToolEvent numbers = {TOOL_KEY, .modifiers = TOOL_CTRL, .text = "5", .place = "5",
                       .is_down = true};
  options.tool.hear(dev, &numbers);
  for (int i = 0; i < 10 * FRAME_RATE; i++) tick();

  drag(&place, MINUTE / 10);
  double before = kept_mib();
  printf("playing %.2f\n", drag(&place, MINUTE));
  printf("growth %.2f\n", kept_mib() - before);
  timeline_choose(session->timeline, MODE_PAUSED);
  printf("paused %.2f\n", drag(&place, PAUSED_TICKS));

  double resting = 0;
  for (int i = 0; i < PAUSED_TICKS; i++) tick();
  for (int i = 0; i < MINUTE; i++) resting += tick();
  printf("resting %.3f\n", 100 * resting / 60000);
  return 0;
}
