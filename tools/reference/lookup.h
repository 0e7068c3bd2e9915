// Finding what someone means by a name.
#pragma once

#include "tools/reference/catalogue.h"

// Something that help can explain. `type` goes with `field`; otherwise only one pointer is set.
typedef struct Subject {
  char *name;
  const Command *command;
  const ApiTopic *topic;
  const ApiFunction *function;
  const ApiGlobal *global;
  const ApiType *type;
  const ApiField *field;
} Subject;

// Everything that an author may ask about. It lasts as long as the process, and ends with {0}.
const Subject *lookup_subjects(void);

// These return a list (see list.h) for the caller to free.

// The best matches. Letter case and punctuation count only to break ties, and "flood" finds
// "Grid:flood" unless something is called just that.
const Subject **lookup_matches(const char *name);

// A few names that are spelt almost the same, or contain this one.
const Subject **lookup_near_misses(const char *name);

// A topic's title as it is typed, "marching-squares", from malloc.
char *topic_word(const ApiTopic *topic);
