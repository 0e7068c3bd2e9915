#include "runtime/player/settings.h"

#include "runtime/base/list.h"
#include "runtime/cart/lines.h"
#include <stdlib.h>

static const char FILE_NAME[] = "settings.txt";

static bool parse_flag(Span word, bool *flag) {
  if (!span_is(word, "on") && !span_is(word, "off")) return false;
  *flag = span_is(word, "on");
  return true;
}

static bool parse_key(Keymap *keymap, Span line) {
  Span word = span_take_word(&line);
  line = span_trim(line);
  AUTO_FREE char *name = text_format("%.*s", SPAN_SHOWN(word)),
                 *key = text_format("%.*s", SPAN_SHOWN(line));
  return keymap_bind(keymap, action_named(name), key);
}

static bool parse_line(Settings *settings, Span line) {
  Span name = span_take_word(&line), value = span_trim(line);
  uint64_t volume = 0;
  if (span_is(name, "fullscreen")) return parse_flag(value, &settings->fullscreen);
  if (span_is(name, "hints")) return parse_flag(value, &settings->hints);
  if (span_is(name, "key")) return parse_key(&settings->keymap, value);
  if (span_is(name, "volume") && span_whole(value, 10, VOLUME_LIMIT, &volume))
    settings->volume = (int)volume;
  else if (span_is(name, "recent") && value.size > 0 && arrlen(settings->recent) < RECENT_LIMIT)
    arrput(settings->recent, text_copy(value.text, value.size));
  else
    return false;
  return true;
}

static const Settings DEFAULTS = {.volume = 8, .hints = true};

typedef struct Reading {
  Settings settings;
  Bytes others; // comments, and the lines that are no setting
  Error complaint;
} Reading;

static bool parse(Span text, void *context) {
  Reading *reading = context;
  Lines lines = {.file = FILE_NAME, .rest = text, .error = &reading->complaint};
  for (Span line; lines_next(&lines, &line);) {
    if (line.size == 0 || parse_line(&reading->settings, line)) continue;
    if (line.text[0] != '#')
      lines_fail(&lines, "skipped '%.*s', which is no setting", SPAN_SHOWN(line));
    text_add_format(&reading->others, "%.*s\n", SPAN_WHOLE(line));
  }
  return true;
}

static Found read_stored(Reading *reading, const Storage *storage, Error *trouble) {
  static const StoredFormat FORMAT = {"settings", 1, parse};
  *reading = (Reading){DEFAULTS, text_begin()};
  reading->settings.keymap = DEFAULT_KEYMAP;
  return storage_load(storage, FILE_NAME, &FORMAT, reading, trouble);
}

bool settings_read(Settings *settings, const Storage *storage, Error *error) {
  Reading reading;
  bool whole = read_stored(&reading, storage, error) == FOUND_WHOLE;
  *settings = reading.settings;
  free(reading.others.data);

  if (reading.complaint.kind == ERROR_NONE) return whole;
  *error = reading.complaint;
  return false;
}

static bool has_same_keys(const Keymap *a, const Keymap *b, Action action) {
  return strcmp(a->keys[action][0], b->keys[action][0]) == 0 &&
         strcmp(a->keys[action][1], b->keys[action][1]) == 0;
}

// Binding the lines' keys in turn gives `keymap` again.
static void print_keys(Bytes *out, const Keymap *keymap) {
  Keymap so_far = DEFAULT_KEYMAP;
  for (Action action = 0; action < ACTION_COUNT; action++) {
    // An action has two keys only while it is as it began.
    const char *key = keymap->keys[action][0];
    if (has_same_keys(keymap, &so_far, action)) continue;
    text_add_format(out, "key %s %s\n", action_name(action), key);
    keymap_bind(&so_far, action, key);
  }
}

static void merge_keys(Keymap *stored, const Keymap *now, const Keymap *before) {
  // Only a reset gives an action its second key back.
  bool was_reset = false;
  for (Action action = 0; action < ACTION_COUNT; action++)
    was_reset |= !has_same_keys(now, before, action) && now->keys[action][1][0];
  if (was_reset) {
    *stored = *now;
    return;
  }

  for (Action action = 0; action < ACTION_COUNT; action++)
    if (!has_same_keys(now, before, action)) keymap_bind(stored, action, now->keys[action][0]);
}

static void merge(Settings *stored, const Settings *now, const Settings *before) {
  if (now->volume != before->volume) stored->volume = now->volume;
  if (now->fullscreen != before->fullscreen) stored->fullscreen = now->fullscreen;
  if (now->hints != before->hints) stored->hints = now->hints;
  merge_keys(&stored->keymap, &now->keymap, &before->keymap);

  size_t played = 0;
  while (played < arrlenu(now->recent) &&
         (arrlen(before->recent) == 0 || strcmp(now->recent[played], before->recent[0]) != 0))
    played++;
  while (played > 0) settings_add_recent(stored, now->recent[--played]);
}

static Bytes format(const Settings *settings, const char *others) {
  Bytes text = text_begin();
  text_add_format(&text, "volume %d\nfullscreen %s\nhints %s\n", settings->volume,
                  settings->fullscreen ? "on" : "off", settings->hints ? "on" : "off");
  print_keys(&text, &settings->keymap);
  EACH(char *, recent, settings->recent) text_add_format(&text, "recent %s\n", *recent);
  text_add(&text, others);
  return text;
}

bool settings_write(const Settings *settings, const Settings *before, const Storage *storage,
                    Error *error) {
  Reading stored;
  FileLock *lock = storage_lock(storage);
  bool written = read_stored(&stored, storage, error) != FOUND_UNUSABLE;
  merge(&stored.settings, settings, before);
  written = written &&
            storage_put(storage, FILE_NAME, format(&stored.settings, stored.others.data), error);
  file_unlock(lock);

  settings_free(&stored.settings);
  free(stored.others.data);
  return written;
}

void settings_assign(Settings *to, const Settings *from) {
  settings_free(to);
  *to = *from;
  to->recent = NULL;
  EACH(char *, recent, from->recent) arrput(to->recent, text_clone(*recent));
}

void settings_free(Settings *settings) {
  texts_free(settings->recent);
}

void settings_add_recent(Settings *settings, const char *location) {
  if (strpbrk(location, "\r\n")) return; // it would not come back as one line
  char **recent = NULL;
  arrput(recent, text_clone(location));
  for (size_t i = 0; i < arrlenu(settings->recent) && arrlen(recent) < RECENT_LIMIT; i++)
    if (strcmp(settings->recent[i], location) != 0) arrput(recent, text_clone(settings->recent[i]));
  settings_free(settings);
  settings->recent = recent;
}
