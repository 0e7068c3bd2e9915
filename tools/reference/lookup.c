#include "tools/reference/lookup.h"

#include "runtime/base/list.h"

#include <ctype.h>
#include <string.h>

enum { KEY_SIZE = 48, NEAR_MISS_LIMIT = 6, FAR = 100 };

char *topic_word(const ApiTopic *topic) {
  char *word = text_clone(topic->title), *end = word;
  for (const char *at = topic->title; *at; at++) {
    if (isalnum((unsigned char)*at))
      *end++ = (char)tolower(*at);
    else if (*at == ' ')
      *end++ = '-';
  }
  *end = '\0';
  return word;
}

static void add_topic(Subject **subjects, const ApiTopic *topic) {
  arrput(*subjects, ((Subject){topic_word(topic), .topic = topic}));
  EACH_NAMED(ApiFunction, function, topic->functions) {
    arrput(*subjects, ((Subject){text_clone(function->name), .function = function}));
  }
  EACH_NAMED(ApiGlobal, global, topic->globals) {
    arrput(*subjects, ((Subject){text_clone(global->name), .global = global}));
  }
  EACH_TYPE(type, topic) {
    arrput(*subjects, ((Subject){text_clone(type->name), .type = type}));
    EACH_NAMED(ApiField, field, type->fields) {
      char *name = text_format("%s.%.*s", type->name, SPAN_WHOLE(field_name(field)));
      arrput(*subjects, ((Subject){name, .type = type, .field = field}));
    }
  }
}

const Subject *lookup_subjects(void) {
  static Subject *subjects;
  if (subjects) return subjects;
  EACH_COMMAND(command) {
    arrput(subjects, ((Subject){text_clone(command->name), .command = command}));
  }
  EACH_CHAPTER(chapter, AUDIENCE_TESTS) add_topic(&subjects, chapter->topic);
  arrput(subjects, (Subject){0});
  return subjects;
}

// A name's letters and digits, in lower case.
typedef struct Key {
  char text[KEY_SIZE];
  int size;
} Key;

static Key key_of(const char *name) {
  Key key = {0};
  for (; *name && key.size < KEY_SIZE - 1; name++) {
    if (isalnum((unsigned char)*name)) key.text[key.size++] = (char)tolower(*name);
  }
  return key;
}

static bool same_key(const char *first, const char *second) {
  return strcmp(key_of(first).text, key_of(second).text) == 0;
}

static bool has_word(const char *hyphenated, const char *word) {
  AUTO_FREE char *padded = text_format("-%s-", hyphenated), *wanted = text_format("-%s-", word);
  for (const char *at = padded; *at; at++)
    if (text_start_same_letters(at, wanted, strlen(wanted))) return true;
  return false;
}

// Lower is better.
static int match_rank(const Subject *subject, const char *name) {
  if (strcmp(subject->name, name) == 0) return subject->command ? 0 : 1;
  if (same_key(subject->name, name)) return 2;
  if (same_key(name_split(subject->name).member, name)) return subject->field ? 5 : 3;
  if (subject->topic && has_word(subject->name, name)) return 4;
  return FAR;
}

const Subject **lookup_matches(const char *name) {
  const Subject **matches = NULL;
  int best = FAR - 1;
  EACH_NAMED(Subject, subject, lookup_subjects()) {
    int rank = match_rank(subject, name);
    if (rank < best) arrfree(matches);
    if (rank <= best) arrput(matches, subject);
    best = MIN(best, rank);
  }
  return matches;
}

enum { CONTAINED = 3 };

static int miss_rank(const Subject *subject, const Key *wanted) {
  Key whole = key_of(subject->name), member = key_of(name_split(subject->name).member);
  int distance = text_distance(wanted->text, whole.text);
  if (!subject->field) distance = MIN(distance, text_distance(wanted->text, member.text));
  if (distance <= MIN(wanted->size / 3, CONTAINED - 1)) return distance;
  if (subject->field) return FAR;
  bool contains = wanted->size >= 3 && strstr(whole.text, wanted->text);
  bool begins = member.size >= 4 && strncmp(wanted->text, member.text, 4) == 0;
  return contains ? CONTAINED : begins ? CONTAINED + 1 : FAR;
}

const Subject **lookup_near_misses(const char *name) {
  const Subject **misses = NULL;
  Key wanted = key_of(name);
  for (int rank = 0; rank <= CONTAINED + 1 && !misses; rank++) {
    EACH_NAMED(Subject, subject, lookup_subjects()) {
      bool is_repeat = misses && same_key(arrlast(misses)->name, subject->name);
      if (arrlen(misses) < NEAR_MISS_LIMIT && !is_repeat && miss_rank(subject, &wanted) == rank)
        arrput(misses, subject);
    }
  }
  return misses;
}
