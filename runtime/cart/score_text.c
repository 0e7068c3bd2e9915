#include "runtime/cart/score_text.h"

#include "runtime/cart/lines.h"
#include <ctype.h>
#include <stdlib.h>

enum { OCTAVE = 12, LOWEST_OCTAVE = 2, LOUDEST = VOLUME_COUNT - 1, STEPS_PER_BEAT = 4 };

static const char *const SYNTH_NAMES[CHANNEL_COUNT] = {"pulse", "thin", "triangle", "noise"};
static const char *const NOTE_NAMES[OCTAVE] = {"C",  "C#", "D",  "D#", "E",  "F",
                                               "F#", "G",  "G#", "A",  "A#", "B"};

typedef enum PartKind { PART_PHRASE, PART_CHAIN, PART_SONG, PART_NONE } PartKind;

static const struct {
  const char *name, *entries;
  int count;
} PARTS[PART_NONE] = {{"phrase", "steps", PHRASE_COUNT},
                      {"chain", "positions", CHAIN_COUNT},
                      {"song", "chains", SONG_COUNT}};

typedef struct Parser {
  Lines lines;
  Score *score;
  PartKind kind; // of the last heading
  int number;
  int entries; // read since that heading
} Parser;

// A comment's "#" starts a word, unlike a sharp's.
static Span without_comment(Span line) {
  for (size_t i = 0; i < line.size; i++)
    if (line.text[i] == '#' && (i == 0 || isspace((unsigned char)line.text[i - 1])))
      return (Span){line.text, i};
  return line;
}

// Bar lines are only for the eye.
static Span take_word(Span *rest) {
  Span word;
  do word = span_take_word(rest);
  while (span_is(word, "|"));
  return word;
}

// Such as "." or, to line up with wider words, "...".
static bool is_run_of(Span word, char mark) {
  for (size_t i = 0; i < word.size; i++)
    if (word.text[i] != mark) return false;
  return true;
}

static bool read_number(Parser *parser, Span word, const char *what, int count, uint8_t *number) {
  uint64_t value;
  if (!span_whole(word, 10, (uint64_t)count - 1, &value))
    return lines_fail(&parser->lines, "a %s is a number from 0 to %d, not '%.*s'", what, count - 1,
                      SPAN_SHOWN(word));
  *number = (uint8_t)value;
  return true;
}

static bool read_synth(Parser *parser, Span word, uint8_t *synth) {
  for (int i = 0; i < CHANNEL_COUNT; i++) {
    if (span_is(word, SYNTH_NAMES[i]) || span_is(word, (char[]){(char)('0' + i), '\0'})) {
      *synth = (uint8_t)i;
      return true;
    }
  }
  return lines_fail(&parser->lines, "a synth is pulse, thin, triangle, noise or 0 to 3, not '%.*s'",
                    SPAN_SHOWN(word));
}

// The rest of a heading. `synth` is NULL for a part that has none.
static bool read_settings(Parser *parser, Span rest, bool *defined, uint8_t *tempo,
                          uint8_t *synth) {
  const char *part = PARTS[parser->kind].name;
  if (*defined) return lines_fail(&parser->lines, "%s %d is defined twice", part, parser->number);
  *defined = true;
  while ((rest = span_trim(rest)).size) {
    Span name = span_take_until(&rest, '='), value = span_take_word(&rest);
    if (span_is(name, "tempo")) {
      if (!read_number(parser, value, "tempo", TEMPO_COUNT, tempo)) return false;
    } else if (synth && span_is(name, "synth")) {
      if (!read_synth(parser, value, synth)) return false;
    } else {
      return lines_fail(&parser->lines,
                        "a %s's heading takes tempo=N%s, not '%.*s'; its %s go on the lines below",
                        part, synth ? " and synth=NAME" : "", SPAN_SHOWN(name),
                        PARTS[parser->kind].entries);
    }
  }
  return true;
}

static bool read_heading(Parser *parser, PartKind kind, Span rest) {
  uint8_t number = 0;
  if (!read_number(parser, span_take_word(&rest), PARTS[kind].name, PARTS[kind].count, &number))
    return false;
  parser->kind = kind;
  parser->number = number;
  parser->entries = 0;
  if (kind == PART_PHRASE) {
    Phrase *phrase = &parser->score->phrases[number];
    return read_settings(parser, rest, &phrase->defined, &phrase->tempo, &phrase->synth);
  }
  if (kind == PART_CHAIN) {
    Chain *chain = &parser->score->chains[number];
    return read_settings(parser, rest, &chain->defined, &chain->tempo, NULL);
  }
  Song *song = &parser->score->songs[number];
  return read_settings(parser, rest, &song->defined, &song->tempo, NULL);
}

// Semitones above C2, which may be out of range.
static bool to_pitch(Span name, int *pitch) {
  int semitone = 0;
  while (semitone < OCTAVE && !span_take_prefix(&name, NOTE_NAMES[semitone])) semitone++;
  if (span_take_prefix(&name, "#"))
    *pitch = semitone + 1;
  else
    *pitch = span_take_prefix(&name, "b") ? semitone - 1 : semitone;
  uint64_t octave;
  if (semitone == OCTAVE || !span_whole(name, 10, 9, &octave)) return false;
  *pitch += ((int)octave - LOWEST_OCTAVE) * OCTAVE;
  return true;
}

static bool read_step(Parser *parser, Span word, Step *step) {
  if (is_run_of(word, '.') || is_run_of(word, '-')) {
    step->kind = word.text[0] == '.' ? STEP_REST : STEP_SUSTAIN;
    return true;
  }
  Span volume = word, name = span_take_until(&volume, ':');
  int pitch;
  if (!to_pitch(name, &pitch))
    return lines_fail(&parser->lines,
                      "'%.*s' is not a step: write a note such as C4, F#3 or Bb2:5, '-' to sustain "
                      "or '.' to rest, with spaces between",
                      SPAN_SHOWN(word));
  if (pitch < 0 || pitch >= PITCH_COUNT)
    return lines_fail(&parser->lines, "%.*s is out of range: notes run from C2 to B5",
                      SPAN_SHOWN(name));
  *step = (Step){STEP_NOTE, (uint8_t)pitch, LOUDEST};
  return name.size == word.size ||
         read_number(parser, volume, "volume", VOLUME_COUNT, &step->volume);
}

// Gives 0 for a dot, or else the number plus 1.
static bool read_reference(Parser *parser, Span word, PartKind kind, uint8_t *entry) {
  if (is_run_of(word, '.')) return true;
  if (!read_number(parser, word, PARTS[kind].name, PARTS[kind].count, entry)) return false;
  ++*entry;
  return true;
}

static bool has_room(Parser *parser) {
  return parser->entries < STEP_COUNT ||
         lines_fail(&parser->lines, "%s %d has more than %d %s", PARTS[parser->kind].name,
                    parser->number, STEP_COUNT, PARTS[parser->kind].entries);
}

static bool read_position(Parser *parser, Span line) {
  if (!has_room(parser)) return false;
  uint8_t *channels = parser->score->chains[parser->number].phrases[parser->entries++];
  for (int channel = 0; channel < CHANNEL_COUNT; channel++)
    if (!read_reference(parser, take_word(&line), PART_PHRASE, &channels[channel])) return false;
  return take_word(&line).size == 0 ||
         lines_fail(&parser->lines,
                    "a chain's line has four channels: pulse, thin, triangle and noise");
}

// Steps of a phrase, or chains of a song.
static bool read_entries(Parser *parser, Span line) {
  Score *score = parser->score;
  for (Span word; (word = take_word(&line)).size; parser->entries++) {
    if (!has_room(parser)) return false;
    int number = parser->number, at = parser->entries;
    if (parser->kind == PART_PHRASE
            ? !read_step(parser, word, &score->phrases[number].steps[at])
            : !read_reference(parser, word, PART_CHAIN, &score->songs[number].chains[at]))
      return false;
  }
  return true;
}

static bool read_line(Parser *parser, Span line) {
  Span rest = line, first = take_word(&rest);
  if (first.size == 0) return true;
  for (PartKind kind = PART_PHRASE; kind < PART_NONE; kind++)
    if (span_is(first, PARTS[kind].name)) return read_heading(parser, kind, rest);
  if (parser->kind == PART_NONE)
    return lines_fail(&parser->lines, "expected 'phrase N', 'chain N' or 'song N', not '%.*s'",
                      SPAN_SHOWN(line));
  return parser->kind == PART_CHAIN ? read_position(parser, line) : read_entries(parser, line);
}

bool score_parse(Score *score, const char *file, int first_line, const char *text, size_t size,
                 Error *error) {
  Bytes clean;
  if (!text_clean(file, (Span){text, size}, &clean, error)) return false;
  Parser parser = {{file, first_line - 1, span_of_bytes(clean), error}, score, PART_NONE};
  bool parsed = true;
  for (Span line; parsed && lines_next(&parser.lines, &line);)
    parsed = read_line(&parser, without_comment(line));
  free(clean.data);
  return parsed;
}

static void write_heading(Bytes *out, int *parts_written, PartKind kind, int number, int tempo) {
  if ((*parts_written)++) text_add_char(out, '\n');
  text_add_format(out, "%s %d tempo=%d", PARTS[kind].name, number, tempo);
}

static void write_steps(Bytes *out, const Phrase *phrase) {
  for (int i = 0; i < STEP_COUNT; i++) {
    Step step = phrase->steps[i];
    if (i > 0) text_add(out, i % STEPS_PER_BEAT ? " " : " | ");
    if (step.kind != STEP_NOTE) {
      text_add_char(out, step.kind == STEP_REST ? '.' : '-');
      continue;
    }
    text_add_format(out, "%s%d", NOTE_NAMES[step.pitch % OCTAVE],
                    step.pitch / OCTAVE + LOWEST_OCTAVE);
    if (step.volume != LOUDEST) text_add_format(out, ":%d", step.volume);
  }
  text_add_char(out, '\n');
}

// How many are left without the zeros at the end.
static int used_count(const uint8_t *entries, int count) {
  while (count > 0 && entries[count - 1] == 0) count--;
  return count;
}

// Ends the line before, and writes the entries on a new one.
static void write_references(Bytes *out, const uint8_t *entries, int count) {
  for (int i = 0; i < count; i++) {
    text_add_char(out, i ? ' ' : '\n');
    if (entries[i])
      text_add_format(out, "%2d", entries[i] - 1);
    else
      text_add(out, " .");
  }
}

void score_write(const Score *score, Bytes *out) {
  int parts_written = 0;
  for (int number = 0; number < PHRASE_COUNT; number++) {
    const Phrase *phrase = &score->phrases[number];
    if (!phrase->defined) continue;
    write_heading(out, &parts_written, PART_PHRASE, number, phrase->tempo);
    text_add_format(out, " synth=%s\n", SYNTH_NAMES[phrase->synth]);
    write_steps(out, phrase);
  }
  for (int number = 0; number < CHAIN_COUNT; number++) {
    const Chain *chain = &score->chains[number];
    if (!chain->defined) continue;
    write_heading(out, &parts_written, PART_CHAIN, number, chain->tempo);
    int used = used_count((const uint8_t *)&chain->phrases, sizeof chain->phrases);
    for (int position = 0; position * CHANNEL_COUNT < used; position++)
      write_references(out, chain->phrases[position], CHANNEL_COUNT);
    text_add_char(out, '\n');
  }
  for (int number = 0; number < SONG_COUNT; number++) {
    const Song *song = &score->songs[number];
    if (!song->defined) continue;
    write_heading(out, &parts_written, PART_SONG, number, song->tempo);
    write_references(out, song->chains, used_count(song->chains, STEP_COUNT));
    text_add_char(out, '\n');
  }
}
