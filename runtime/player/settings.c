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
  char *name = text_format("%.*s", SPAN_SHOWN(word)), *key = text_format("%.*s", SPAN_SHOWN(line));
  bool bound = keymap_bind(keymap, action_named(name), key);
  free(name);
  free(key);
  return bound;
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
    return name.size == 0 || name.text[0] == '#';
  return true;
}

bool settings_read(Settings *settings, const Storage *storage, Error *error) {
  *settings = (Settings){.volume = 8, .hints = true, .keymap = DEFAULT_KEYMAP};
  Bytes stored = {0}, text = {0};
  bool whole = storage->read(storage->context, FILE_NAME, &stored, error) &&
               (!stored.data || text_clean(FILE_NAME, span_of_bytes(stored), &text, error));
  Lines lines = {.file = FILE_NAME, .rest = span_of_bytes(text), .error = error};
  for (Span line; text.data && lines_next(&lines, &line);)
    if (!parse_line(settings, line))
      whole = lines_fail(&lines, "skipped '%.*s', which is no setting", SPAN_SHOWN(line));
  free(stored.data);
  free(text.data);
  return whole;
}

// Binding the lines' keys in turn gives `keymap` again.
static void print_keys(Bytes *out, const Keymap *keymap) {
  Keymap so_far = DEFAULT_KEYMAP;
  for (Action action = 0; action < ACTION_COUNT; action++) {
    // An action has two keys only while it is as it began.
    const char *key = keymap->keys[action][0];
    if (strcmp(key, so_far.keys[action][0]) == 0 &&
        strcmp(keymap->keys[action][1], so_far.keys[action][1]) == 0)
      continue;
    text_add_format(out, "key %s %s\n", action_name(action), key);
    keymap_bind(&so_far, action, key);
  }
}

bool settings_write(const Settings *settings, const Storage *storage, Error *error) {
  Bytes text = text_begin();
  text_add_format(&text, "volume %d\nfullscreen %s\nhints %s\n", settings->volume,
                  settings->fullscreen ? "on" : "off", settings->hints ? "on" : "off");
  print_keys(&text, &settings->keymap);
  for (size_t i = 0; i < arrlenu(settings->recent); i++)
    text_add_format(&text, "recent %s\n", settings->recent[i]);
  bool written = storage->write(storage->context, FILE_NAME, text.data, text.size, error);
  free(text.data);
  return written;
}

void settings_free(Settings *settings) {
  for (size_t i = 0; i < arrlenu(settings->recent); i++) free(settings->recent[i]);
  arrfree(settings->recent);
}

void settings_add_recent(Settings *settings, const char *location) {
  if (strpbrk(location, "\r\n")) return; // it would not come back as one line
  char **recent = NULL;
  arrput(recent, text_format("%s", location));
  for (size_t i = 0; i < arrlenu(settings->recent) && arrlen(recent) < RECENT_LIMIT; i++)
    if (strcmp(settings->recent[i], location) != 0)
      arrput(recent, text_format("%s", settings->recent[i]));
  settings_free(settings);
  settings->recent = recent;
}
