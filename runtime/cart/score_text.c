#include "runtime/cart/score_text.h"

#include "runtime/cart/lines.h"
#include <ctype.h>

enum { OCTAVE_OF_PITCH_0 = 2, LOUDEST = VOLUME_COUNT - 1 };

static const char *const SYNTH_NAMES[CHANNEL_COUNT] = {"pulse", "thin", "triangle", "noise"};
static const char *const NOTE_NAMES[OCTAVE] = {"C",  "C#", "D",  "D#", "E",  "F",
                                               "F#", "G",  "G#", "A",  "A#", "B"};

// In the order of NoteEffect's bits.
static const char EFFECT_MARKS[] = "/~>";

static const char *const ENTRY_WORDS[PART_KIND_COUNT] = {"steps", "positions", "chains"};
static const char *const SETTINGS[PART_KIND_COUNT] = {
    "bpm=N, tempo=N, name=NAME, steps=N and synth=NAME",
    "bpm=N, tempo=N, name=NAME, steps=N and last=N", "bpm=N, tempo=N and name=NAME"};

typedef struct Parser {
  Lines lines;
  Score *score;
  PartKind kind; // of the last heading; PART_KIND_COUNT before the first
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

static bool read_between(Parser *parser, Span word, const char *what, int low, int high,
                         int *number) {
  uint64_t value;
  if (!span_whole(word, 10, (uint64_t)high, &value) || value < (uint64_t)low)
    return lines_fail(&parser->lines, "%s is a number from %d to %d, not '%.*s'", what, low, high,
                      SPAN_SHOWN(word));
  *number = (int)value;
  return true;
}

static bool read_part_number(Parser *parser, Span word, PartKind kind, int *number) {
  static const char *const WHAT[PART_KIND_COUNT] = {"a phrase", "a chain", "a song"};
  return read_between(parser, word, WHAT[kind], 0, PART_COUNTS[kind] - 1, number);
}

static bool read_synth(Parser *parser, Span word, uint16_t *synth) {
  for (int i = 0; i < CHANNEL_COUNT; i++) {
    if (span_is(word, SYNTH_NAMES[i]) || span_is(word, (char[]){(char)('0' + i), '\0'})) {
      *synth = (uint16_t)i;
      return true;
    }
  }
  return lines_fail(&parser->lines, "a synth is pulse, thin, triangle, noise or 0 to 3, not '%.*s'",
                    SPAN_SHOWN(word));
}

static bool is_name(Span word) {
  for (size_t i = 0; i < word.size; i++) {
    unsigned char letter = (unsigned char)word.text[i];
    if (!isalnum(letter) && letter != '_' && letter != '-' && letter < 0x80) return false;
  }
  return word.size > 0 && word.size < PART_NAME_SIZE;
}

static bool read_name(Parser *parser, Span word, Heading *heading) {
  if (!is_name(word))
    return lines_fail(&parser->lines, "a name is 1 to %d letters, digits, '_' and '-', not '%.*s'",
                      PART_NAME_SIZE - 1, SPAN_SHOWN(word));

  char name[PART_NAME_SIZE] = "";
  memcpy(name, word.text, word.size);
  int other = score_find(parser->score, parser->kind, name);
  if (other >= 0)
    return lines_fail(&parser->lines, "%s %d is already named '%s'", PART_WORDS[parser->kind],
                      other, name);
  memcpy(heading->name, name, sizeof name);
  return true;
}

static bool read_setting(Parser *parser, Span name, Span value, Heading *heading) {
  PartKind kind = parser->kind;
  if (span_is(name, "name")) return read_name(parser, value, heading);
  if (span_is(name, "synth") && kind == PART_PHRASE)
    return read_synth(parser, value, &parser->score->phrases[parser->number].synth);

  int number = 0;
  if (span_is(name, "tempo")) {
    if (!read_between(parser, value, "a tempo", 0, TEMPO_COUNT - 1, &number)) return false;
    heading->bpm = TEMPO_BPM[number];
  } else if (span_is(name, "bpm")) {
    if (!read_between(parser, value, "bpm", LOWEST_BPM, HIGHEST_BPM, &number)) return false;
    heading->bpm = (uint16_t)number;
  } else if (span_is(name, "steps") && kind != PART_SONG) {
    if (!read_between(parser, value, "steps", 1, STEP_COUNT, &number)) return false;
    heading->steps = (uint8_t)number;
  } else if (span_is(name, "last") && kind == PART_CHAIN) {
    if (!read_between(parser, value, "last", 1, STEP_COUNT, &number)) return false;
    parser->score->chains[parser->number].last_steps = (uint16_t)number;
  } else {
    return lines_fail(&parser->lines,
                      "a %s's heading takes %s, not '%.*s'; its %s go on the lines below",
                      PART_WORDS[kind], SETTINGS[kind], SPAN_SHOWN(name), ENTRY_WORDS[kind]);
  }
  return true;
}

static bool read_heading(Parser *parser, PartKind kind, Span rest) {
  if (!read_part_number(parser, span_take_word(&rest), kind, &parser->number)) return false;
  parser->kind = kind;
  parser->entries = 0;

  Heading *heading = score_heading(parser->score, kind, parser->number);
  if (heading->defined)
    return lines_fail(&parser->lines, "%s %d is defined twice", PART_WORDS[kind], parser->number);
  *heading = DEFAULT_HEADING;

  bool has_tempo = false, has_bpm = false;
  while ((rest = span_trim(rest)).size) {
    Span name = span_take_until(&rest, '='), value = span_take_word(&rest);
    if (!read_setting(parser, name, value, heading)) return false;
    has_tempo |= span_is(name, "tempo");
    has_bpm |= span_is(name, "bpm");
  }
  return !has_tempo || !has_bpm || lines_fail(&parser->lines, "give either bpm or tempo, not both");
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
  *pitch += ((int)octave - OCTAVE_OF_PITCH_0) * OCTAVE;
  return true;
}

// What comes before the next mark that can follow a note.
static Span take_until_mark(Span *rest) {
  size_t size = 0;
  while (size < rest->size && !strchr(":+/~>", rest->text[size])) size++;
  Span taken = {rest->text, size};
  *rest = span_after(*rest, size);
  return taken;
}

static bool not_a_step(Parser *parser, Span word) {
  return lines_fail(&parser->lines,
                    "'%.*s' is not a step: write a note such as C4, F#3 or Bb2:5, '-' to sustain "
                    "or '.' to rest, with spaces between",
                    SPAN_SHOWN(word));
}

// The volume, chord and effects that follow a note in `word`, in any order.
static bool read_marks(Parser *parser, Span word, Span rest, Step *step) {
  for (int intervals = 0, number = 0; rest.size > 0;) {
    char mark = rest.text[0];
    rest = span_after(rest, 1);
    Span digits = take_until_mark(&rest);
    if (step->kind == STEP_REST || (step->kind == STEP_SUSTAIN && mark != '~' && mark != '>'))
      return lines_fail(
          &parser->lines,
          "'%.*s' is not a step: a sustain takes only '~' and '>', and a rest nothing",
          SPAN_SHOWN(word));

    if (mark == ':') {
      if (!read_between(parser, digits, "a volume", 0, LOUDEST, &number)) return false;
      step->volume = (uint8_t)number;
    } else if (mark == '+') {
      if (intervals == CHORD_SIZE)
        return lines_fail(&parser->lines, "a chord adds up to %d notes, and '%.*s' has more",
                          CHORD_SIZE, SPAN_SHOWN(word));
      if (!read_between(parser, digits, "an interval", 1, WIDEST_INTERVAL, &number)) return false;
      step->chord[intervals++] = (uint8_t)number;
    } else if (digits.size == 0) {
      step->effects |= 1 << (strchr(EFFECT_MARKS, mark) - EFFECT_MARKS);
    } else {
      return not_a_step(parser, word);
    }
  }
  return true;
}

static bool read_step(Parser *parser, Span word, Step *step) {
  Span marks = word, name = take_until_mark(&marks);
  int pitch;
  if (name.size > 0 && (is_run_of(name, '.') || is_run_of(name, '-')))
    step->kind = name.text[0] == '.' ? STEP_REST : STEP_SUSTAIN;
  else if (!to_pitch(name, &pitch))
    return not_a_step(parser, word);
  else if (pitch < LOWEST_PITCH || pitch > HIGHEST_PITCH)
    return lines_fail(&parser->lines, "%.*s is out of range: notes run from C1 to B7",
                      SPAN_SHOWN(name));
  else
    *step = (Step){STEP_NOTE, (int8_t)pitch, LOUDEST};
  return read_marks(parser, word, marks, step);
}

// Gives 0 for a dot, or else the number plus 1.
static bool read_reference(Parser *parser, Span word, PartKind kind, uint8_t *entry) {
  int number = -1;
  if (!is_run_of(word, '.') && !read_part_number(parser, word, kind, &number)) return false;
  *entry = (uint8_t)(number + 1);
  return true;
}

static bool has_room(Parser *parser) {
  return parser->entries < STEP_COUNT ||
         lines_fail(&parser->lines, "%s %d has more than %d %s", PART_WORDS[parser->kind],
                    parser->number, STEP_COUNT, ENTRY_WORDS[parser->kind]);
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
  for (PartKind kind = PART_PHRASE; kind < PART_KIND_COUNT; kind++)
    if (span_is(first, PART_WORDS[kind])) return read_heading(parser, kind, rest);
  if (parser->kind == PART_KIND_COUNT)
    return lines_fail(&parser->lines, "expected 'phrase N', 'chain N' or 'song N', not '%.*s'",
                      SPAN_SHOWN(line));
  return parser->kind == PART_CHAIN ? read_position(parser, line) : read_entries(parser, line);
}

bool score_parse(Score *score, const char *file, int first_line, const char *text, size_t size,
                 Error *error) {
  AUTO(Bytes) clean = {0};
  if (!text_clean(file, (Span){text, size}, &clean, error)) return false;
  Parser parser = {{file, first_line - 1, span_of_bytes(clean), error}, score, PART_KIND_COUNT};
  for (Span line; lines_next(&parser.lines, &line);)
    if (!read_line(&parser, without_comment(line))) return false;
  return true;
}

static void write_heading(const Score *score, PartKind kind, int number, Bytes *out) {
  const Heading *heading = score_heading(score, kind, number);
  int tempo = tempo_of_bpm(heading->bpm);
  text_add_format(out, "%s %d %s=%d", PART_WORDS[kind], number, tempo < 0 ? "bpm" : "tempo",
                  tempo < 0 ? heading->bpm : tempo);

  if (kind == PART_PHRASE)
    text_add_format(out, " synth=%s", SYNTH_NAMES[score->phrases[number].synth]);
  if (heading->steps != STEP_COUNT) text_add_format(out, " steps=%d", heading->steps);
  if (kind == PART_CHAIN && score->chains[number].last_steps)
    text_add_format(out, " last=%d", score->chains[number].last_steps);
  if (heading->name[0]) text_add_format(out, " name=%s", heading->name);
}

static void write_step(Step step, Bytes *out) {
  if (step.kind == STEP_NOTE) {
    int above_c0 = step.pitch + OCTAVE_OF_PITCH_0 * OCTAVE;
    text_add_format(out, "%s%d", NOTE_NAMES[above_c0 % OCTAVE], above_c0 / OCTAVE);
    if (step.volume != LOUDEST) text_add_format(out, ":%d", step.volume);
    for (int i = 0; i < CHORD_SIZE && step.chord[i]; i++)
      text_add_format(out, "+%d", step.chord[i]);
  } else {
    text_add_char(out, step.kind == STEP_REST ? '.' : '-');
  }

  for (int bit = 0; EFFECT_MARKS[bit]; bit++)
    if (step.effects >> bit & 1) text_add_char(out, EFFECT_MARKS[bit]);
}

static void write_steps(Bytes *out, const Phrase *phrase) {
  for (int i = 0; i < STEP_COUNT; i++) {
    text_add(out, i == 0 ? "\n" : i % STEPS_PER_BEAT ? " " : " | ");
    write_step(phrase->steps[i], out);
  }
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

static void write_positions(Bytes *out, const Chain *chain) {
  int used = used_count((const uint8_t *)&chain->phrases, sizeof chain->phrases);
  for (int position = 0; position * CHANNEL_COUNT < used; position++)
    write_references(out, chain->phrases[position], CHANNEL_COUNT);
}

void score_write(const Score *score, Bytes *out) {
  int parts_written = 0;
  for (PartKind kind = PART_PHRASE; kind < PART_KIND_COUNT; kind++) {
    for (int number = 0; number < PART_COUNTS[kind]; number++) {
      if (!score_heading(score, kind, number)->defined) continue;
      if (parts_written++) text_add_char(out, '\n');
      write_heading(score, kind, number, out);

      if (kind == PART_PHRASE) {
        write_steps(out, &score->phrases[number]);
      } else if (kind == PART_CHAIN) {
        write_positions(out, &score->chains[number]);
      } else {
        const uint8_t *chains = score->songs[number].chains;
        write_references(out, chains, used_count(chains, STEP_COUNT));
      }
      text_add_char(out, '\n');
    }
  }
}
