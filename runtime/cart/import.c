#include "runtime/cart/import.h"

#include "runtime/cart/loader.h"
#include "runtime/os/path.h"
#include <jansson.h>

// The sprite, map row, phrase, chain or song that is being read.
typedef struct Item {
  Loader *loader;
  const char *path, *kind;
  int number; // -1 for the file as a whole
  Error *error;
} Item;

PRINTF_LIKE(3) static bool refuse(const Item *item, const json_t *value, const char *format, ...) {
  char rule[200], place[32] = "";
  FORMAT_INTO(rule, sizeof rule);
  if (item->number >= 0) snprintf(place, sizeof place, "%s %d: ", item->kind, item->number);
  AUTO_FREE char *shown = json_dumps(value, JSON_ENCODE_ANY | JSON_COMPACT);
  return fail_at(item->error, ERROR_CART, item->path, 0, "%s%s, not %.60s", place, rule,
                 shown ? shown : "nothing");
}

static bool is_absent(const json_t *value) {
  return !value || json_is_null(value);
}

static Span text_of(const json_t *value) {
  return json_is_string(value) ? span_of(json_string_value(value)) : span_of("");
}

// Reads 0 to `count - 1`, written as a number or a string. An absent value leaves `number` alone.
static bool read_number(const Item *item, const json_t *value, const char *what, int count,
                        int *number) {
  if (is_absent(value)) return true;
  uint64_t whole;
  double real = json_number_value(value);
  if (json_is_number(value) && real >= 0 && real < count && real == (int)real)
    *number = (int)real;
  else if (span_whole(span_trim(text_of(value)), 10, (uint64_t)count - 1, &whole))
    *number = (int)whole;
  else
    return refuse(item, value, "a %s is a number from 0 to %d", what, count - 1);
  return true;
}

static bool read_heading(const Item *item, const json_t *part, Heading *heading) {
  int tempo = 0;
  if (!read_number(item, json_object_get(part, "tempo"), "tempo", TEMPO_COUNT, &tempo))
    return false;
  *heading = DEFAULT_HEADING;
  heading->bpm = TEMPO_BPM[tempo];
  return true;
}

// Spreads a list, or an object whose keys are numbers, over `slots`. A "tempo" key is passed over.
static bool read_slots(const Item *item, json_t *parent, const char *what, int count,
                       json_t **slots) {
  for (int i = 0; i < count; i++) slots[i] = json_array_get(parent, (size_t)i);
  if (is_absent(parent)) return true;
  if (json_is_array(parent) ? json_array_size(parent) > (size_t)count : !json_is_object(parent))
    return refuse(item, parent, "expected up to %d numbered %ss", count, what);
  const char *key;
  json_t *value;
  json_object_foreach(parent, key, value) {
    uint64_t number;
    if (span_whole(span_of(key), 10, (uint64_t)count - 1, &number))
      slots[number] = value;
    else if (!*key)
      loader_warn(item->loader, "%s: the %s under the key \"\" is left out, since it has no number",
                  item->path, what);
    else if (strcmp(key, "tempo") != 0)
      return fail_at(item->error, ERROR_CART, item->path, 0,
                     "%ss are numbered from 0 to %d, not \"%.60s\"", what, count - 1, key);
  }
  return true;
}

static bool read_sprite(const Item *item, json_t *sprite) {
  SpriteSheet *sheet = &item->loader->cart->sprites;
  size_t size = json_array_size(sprite);
  if (size != SPRITE_SIZE && size != SPRITE_SIZE + 1)
    return refuse(item, sprite, "a sprite is a list of 8 rows and perhaps a type");
  for (size_t y = 0; y < SPRITE_SIZE; y++) {
    Span row = text_of(json_array_get(sprite, y));
    if (row.size != SPRITE_SIZE || strspn(row.text, "01234567 ") != SPRITE_SIZE)
      return refuse(item, json_array_get(sprite, y), "a row is 8 of the digits 0 to 7 and spaces");
    for (int x = 0; x < SPRITE_SIZE; x++)
      if (row.text[x] != ' ') sheet->pixels[item->number][y][x] = (uint8_t)(row.text[x] - '0');
  }
  int type = 0;
  if (!read_number(item, json_array_get(sprite, SPRITE_SIZE), "type", UINT8_MAX + 1, &type))
    return false;
  sheet->types[item->number] = (uint8_t)type;
  sheet->defined[item->number] = true;
  return true;
}

static bool read_map_row(const Item *item, json_t *row) {
  json_t *tiles[MAP_WIDTH];
  if (!read_slots(item, row, "column", MAP_WIDTH, tiles)) return false;
  for (int x = 0; x < MAP_WIDTH; x++) {
    int tile = -1;
    if (!read_number(item, tiles[x], "tile", SHORT_SPRITE_COUNT, &tile)) return false;
    cells_put(&item->loader->cart->maps->layers->cells, x, item->number, (uint16_t)(tile + 1));
  }
  return true;
}

// "5a#37" is step 5, A sharp, octave 3, volume 7. Octave -1 is a sustain.
static bool read_note(const Item *item, const json_t *note, Phrase *phrase) {
  static const char letters[] = "c d ef g a b";
  enum { PITCH_COUNT = 4 * OCTAVE };
  Span text = text_of(note), digits = {text.text, strspn(text.text, "0123456789")};
  Span rest = span_after(text, digits.size);
  const char *letter = rest.size > 0 ? memchr(letters, rest.text[0], OCTAVE) : NULL;
  uint64_t step, volume;
  int64_t octave = 0;
  bool valid = letter && *letter != ' ' && rest.size >= 3 &&
               span_whole(digits, 10, STEP_COUNT - 1, &step) &&
               span_whole(span_after(rest, rest.size - 1), 10, VOLUME_COUNT - 1, &volume);
  if (valid) {
    Span middle = {rest.text + 1, rest.size - 2};
    int semitone = (int)(letter - letters) + span_take_prefix(&middle, "#");
    valid = span_signed(middle, &octave) && octave >= -1 && octave < PITCH_COUNT / OCTAVE &&
            octave * OCTAVE + semitone < PITCH_COUNT;
    if (valid && octave < 0)
      phrase->steps[step] = (Step){STEP_SUSTAIN};
    else if (valid)
      phrase->steps[step] =
          (Step){STEP_NOTE, (int8_t)(octave * OCTAVE + semitone), (uint8_t)volume};
  }
  return valid || refuse(item, note,
                         "a note is a step, a name, an octave from -1 to 3 and a volume, "
                         "such as \"5a#37\"");
}

static bool read_phrase(const Item *item, json_t *value) {
  Phrase *phrase = &item->loader->cart->score.phrases[item->number];
  // Older phrases are bare lists of notes.
  const json_t *notes = json_is_object(value) ? json_object_get(value, "notes") : value;
  if (!is_absent(notes) && !json_is_array(notes)) return refuse(item, notes, "notes are a list");
  for (size_t i = 0; i < json_array_size(notes); i++)
    if (!read_note(item, json_array_get(notes, i), phrase)) return false;
  int synth = 0;
  bool read = read_heading(item, value, &phrase->heading) &&
              read_number(item, json_object_get(value, "synth"), "synth", CHANNEL_COUNT, &synth);
  phrase->synth = (uint16_t)synth;
  return read;
}

// A chain's position names phrases in its channels, as a song names chains in its positions.
static bool read_references(const Item *item, json_t *parent, const char *slot, int slot_count,
                            const char *what, int count, uint8_t *entries) {
  json_t *slots[STEP_COUNT];
  if (!read_slots(item, parent, slot, slot_count, slots)) return false;
  for (int i = 0; i < slot_count; i++) {
    int number = -1;
    if (!read_number(item, slots[i], what, count, &number)) return false;
    entries[i] = (uint8_t)(number + 1);
  }
  return true;
}

// How many steps of a chain's position come before its trailing rests.
static int steps_used(const Score *score, const uint8_t *phrases) {
  int used = 0;
  for (int channel = 0; channel < CHANNEL_COUNT; channel++)
    for (int step = used; phrases[channel] && step < STEP_COUNT; step++)
      if (score->phrases[phrases[channel] - 1].steps[step].kind != STEP_REST) used = step + 1;
  return used;
}

// SCRIPT-8 ends a chain at its last note. The phrases must have been read.
static void drop_trailing_rests(const Score *score, Chain *chain) {
  int last = STEP_COUNT - 1;
  for (; last >= 0 && steps_used(score, chain->phrases[last]) == 0; last--)
    memset(chain->phrases[last], 0, CHANNEL_COUNT);

  int steps = last < 0 ? STEP_COUNT : steps_used(score, chain->phrases[last]);
  if (last == 0)
    chain->heading.steps = (uint8_t)steps;
  else if (steps < STEP_COUNT)
    chain->last_steps = (uint16_t)steps;
}

static bool read_chain(const Item *item, json_t *value) {
  Chain *chain = &item->loader->cart->score.chains[item->number];
  json_t *positions[STEP_COUNT];
  bool ok = read_slots(item, value, "position", STEP_COUNT, positions);
  for (int i = 0; ok && i < STEP_COUNT; i++)
    ok = read_references(item, positions[i], "channel", CHANNEL_COUNT, "phrase", PHRASE_COUNT,
                         chain->phrases[i]);
  if (!ok || !read_heading(item, value, &chain->heading)) return false;
  drop_trailing_rests(&item->loader->cart->score, chain);
  return true;
}

static bool read_song(const Item *item, json_t *value) {
  Song *song = &item->loader->cart->score.songs[item->number];
  return read_references(item, value, "position", STEP_COUNT, "chain", CHAIN_COUNT, song->chains) &&
         read_heading(item, value, &song->heading);
}

typedef struct DataFile {
  const char *name, *kind;
  int count;
  bool (*read)(const Item *item, json_t *value);
} DataFile;

static const DataFile DATA_FILES[] = {
    {"sprites.json", "sprite", SHORT_SPRITE_COUNT, read_sprite},
    {"map.json", "row", MAP_HEIGHT, read_map_row},
    {"phrases.json", "phrase", PHRASE_COUNT, read_phrase},
    {"chains.json", "chain", CHAIN_COUNT, read_chain},
    {"songs.json", "song", SONG_COUNT, read_song},
};

// An empty file counts as one without items.
static json_t *load_json(const char *path, Error *error) {
  AUTO(Bytes) text = {0};
  if (!text_read(path, CART_SIZE_LIMIT, &text, error)) return NULL;

  json_error_t problem;
  bool is_empty = span_trim(span_of_bytes(text)).size == 0;
  json_t *root = json_loads(is_empty ? "{}" : text.data, JSON_REJECT_DUPLICATES, &problem);
  if (!root) fail_at(error, ERROR_CART, path, problem.line, "not valid JSON: %s", problem.text);
  return root;
}

static bool read_data_file(const DataFile *file, Item item) {
  json_t *root = load_json(item.path, item.error), *slots[SHORT_SPRITE_COUNT] = {0};
  bool ok = root && read_slots(&item, root, file->kind, file->count, slots);
  for (item.number = 0; ok && item.number < file->count; item.number++)
    ok = is_absent(slots[item.number]) || file->read(&item, slots[item.number]);
  json_decref(root);
  return ok;
}

Cart *cart_import(const char *folder, const char *main_lua, Error *error) {
  Loader loader = loader_begin(error);
  bool ok = loader_read_main(&loader, "main.lua", span_of(main_lua)), found = false;
  for (const DataFile *file = DATA_FILES; ok && file < DATA_FILES + COUNT_OF(DATA_FILES); file++) {
    AUTO_FREE char *path = text_format("%s/%s", folder, file->name);
    if (path_exists(path)) {
      found = true;
      ok = read_data_file(file, (Item){&loader, path, file->kind, -1, error});
    }
  }
  if (ok && !found)
    ok = fail_at(error, ERROR_USAGE, folder, 0,
                 "%s: a cassette is a folder with sprites.json, map.json, phrases.json, "
                 "chains.json or songs.json",
                 path_exists(folder) ? "nothing to import" : "no such folder");
  return loader_finish(&loader, folder, ok);
}
