#include "runtime/base/list.h"
#include "runtime/cart/copy.h"
#include "runtime/dev/dev.h"
#include "runtime/dev/source.h"
#include <stdlib.h>
#include <string.h>

// How far ahead the old value and the new are compared.
enum { TRIAL_FRAMES = 2 * FRAME_RATE, TRIAL_WORK = 50000000 };

enum { RETRY_TICKS = 45 };

void dial_turn(Dev *dev, const NumberPlace *place, const char *text) {
  Dial *dial = &dev->dial;
  if (!dial->is_turning) {
    *dial = (Dial){
        .is_turning = true, .place = *place, .before = dev->code, .unwritten = dial->unwritten};
    memcpy(dial->saved, place->text, NUMBER_SIZE);
    memcpy(dial->shown, place->text, NUMBER_SIZE);
    dev->is_gesturing = false;
  }
  snprintf(dial->wanted, NUMBER_SIZE, "%s", text);
}

// False if `old` is not there, as a whole number of its own.
static bool replace_number(Bytes *source, int line, int column, const char *old, const char *new) {
  static const char DIGITS[] = "0123456789.abcdefxABCDEFX";
  size_t start = source_line_start(*source, line) + (size_t)column - 1, end = start + strlen(old);
  if (start == 0 || end > source->size || memcmp(source->data + start, old, end - start) != 0 ||
      strspn(source->data + start - 1, DIGITS) > 0 || strspn(source->data + end, DIGITS) > 0)
    return false;

  Bytes changed = text_begin();
  text_add_bytes(&changed, source->data, start);
  text_add(&changed, new);
  text_add_bytes(&changed, source->data + end, source->size - end);
  free(source->data);
  *source = changed;
  return true;
}

// A save in the middle of the turn has brought back the file's own number.
static Cart *cart_with_wanted(const Dev *dev) {
  const Dial *dial = &dev->dial;
  const NumberPlace *place = &dial->place;
  Cart *cart = cart_copy(dev->newest);
  Bytes *source = &cart->modules[source_module(cart, place->file) - cart->modules].source;
  if (replace_number(source, place->line, place->column, dial->shown, dial->wanted) ||
      replace_number(source, place->line, place->column, dial->saved, dial->wanted))
    return cart;
  cart_free(cart);
  return NULL;
}

// False if it is worth another try.
static bool write_change(Dev *dev, const NumberChange *change, Error *error) {
  const NumberPlace *place = &change->place;
  const Module *module = source_module(dev->newest, place->file);
  SavedLine saved;
  if (!source_find_saved(dev->options.watch.files, module, place->line, &saved, error))
    return false;

  bool is_there =
      replace_number(&saved.content, saved.line, place->column, place->text, change->text);
  bool is_done = !is_there || dev_write_file(dev, saved.file, saved.content, error);
  if (!is_there)
    dev_announce(dev, "%s is not saved: %s:%d: that line has changed", change->text, place->file,
                 place->line);
  free(saved.content.data);
  return is_done;
}

static bool waits_behind_another(const NumberChange *list, ptrdiff_t index) {
  for (ptrdiff_t i = 0; i < index; i++)
    if (strcmp(list[i].place.file, list[index].place.file) == 0) return true;
  return false;
}

static void write_unwritten(Dev *dev, bool is_retry) {
  Dial *dial = &dev->dial;
  for (ptrdiff_t i = 0; i < arrlen(dial->unwritten); i++) {
    if (waits_behind_another(dial->unwritten, i)) continue;

    Error error;
    if (write_change(dev, &dial->unwritten[i], &error)) {
      // A save since the last try would have taken the number out of the game.
      if (is_retry || i < arrlen(dial->unwritten) - 1) dev->options.watch.stamp = 0;
      arrdel(dial->unwritten, i);
      i--;
    } else if (!is_retry) {
      dev_announce(dev, "%s is not saved: %s", dial->wanted, error.message);
    }
  }
}

void dial_save(Dev *dev) {
  Dial *dial = &dev->dial;
  if (!dial->is_turning || strcmp(dial->saved, dial->wanted) == 0) return;

  NumberChange change = {dial->place};
  memcpy(change.place.text, dial->saved, NUMBER_SIZE);
  memcpy(change.text, dial->wanted, NUMBER_SIZE);
  memcpy(dial->saved, dial->wanted, NUMBER_SIZE);
  arrput(dial->unwritten, change);
  write_unwritten(dev, false);
}

void dial_release(Dev *dev) {
  dial_save(dev);
  dev->dial.is_released = dev->dial.is_turning;
}

bool dial_is_saved(const Dial *dial) {
  return arrlen(dial->unwritten) == 0 && strcmp(dial->saved, dial->wanted) == 0;
}

// Plays on with the input of the last seconds. Takes fewer than `*frames` if they are slow.
static uint64_t play_trial(Console *console, const Recording *run, uint32_t *frames) {
  uint32_t first = console->machine->frame - MIN(console->machine->frame, TRIAL_FRAMES), done = 0;
  uint64_t digest = 0;
  for (int64_t work = 0; done < *frames && work < TRIAL_WORK; work += console->frame_work) {
    console_step(console, recording_input_at(run, first + ++done), STEP_QUIET | STEP_SOUND);
    digest = console_digest_frame(console, digest);
  }
  *frames = done;
  return digest;
}

static bool makes_a_difference(Dev *dev) {
  Console *console = dev_console(dev);
  const Recording *run = &history_replay(dev_history(dev))->run;
  CONSOLE_DETOUR(console);
  uint32_t frames = TRIAL_FRAMES;
  uint64_t with_new = play_trial(console, run, &frames);

  console_restore(console, detour.snapshot);
  return dev_bring_in(dev, dev->dial.before, &(Kept){0}, &(Error){0}) != RELOAD_DONE ||
         play_trial(console, run, &frames) != with_new;
}

static void finish(Dev *dev) {
  Dial *dial = &dev->dial;
  dial->is_turning = dial->is_released = false;
  bool is_in_effect = dev_has_same_code(dev, dev->code, dev->newest) && dev_history(dev);
  if (!is_in_effect) dev_apply_newest(dev);
  if (strcmp(dial->wanted, dial->place.text) == 0) return;

  bool is_copied =
      is_in_effect && !dev_is_stopped(dev) && (dial->was_kept || !makes_a_difference(dev));
  dial->result = is_copied ? DIAL_COPIED : DIAL_SHOWS;
}

void dial_tick(Dev *dev) {
  Dial *dial = &dev->dial;
  if (!dial->is_turning && dev->ticks % RETRY_TICKS == 0) write_unwritten(dev, true);
  if (!dial->is_turning) return;

  // A paused game's new value and its trails take a tick each, so that the window keeps up.
  if (dial->awaits_trails) {
    dial->awaits_trails = false;
    if (dev_history(dev)) dev_show_result(dev);
    return;
  }

  Cart *cart = strcmp(dial->shown, dial->wanted) != 0 ? cart_with_wanted(dev) : NULL;
  if (cart) {
    memcpy(dial->shown, dial->wanted, NUMBER_SIZE);
    dev_add_version(dev, cart, NULL);
    dev->newest = cart;
    dial->was_kept |= dev_try_newest(dev).count > 0;
    dial->awaits_trails = dev_is_paused(dev);
  }

  if (dial->is_released && !dial->awaits_trails) {
    finish(dev);
    dial->before = NULL;
  }
  dev_drop_old_versions(dev);
}
