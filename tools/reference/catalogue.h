// The API and command tables in the order that people read them, for help and generated files.
#pragma once

#include "runtime/cart/lines.h"
#include "runtime/script/api_table.h"
#include "tools/command.h"

// Who sees a topic: every cart, a cart's tests as well, or only the console's own carts.
typedef enum Audience { AUDIENCE_CARTS, AUDIENCE_TESTS, AUDIENCE_SYSTEM } Audience;

typedef struct Chapter {
  const ApiTopic *topic;
  Audience audience;
} Chapter;

// Both last as long as the process. They end with {0} and NULL.
const Chapter *catalogue_chapters(void);
const Command *const *catalogue_commands(void);

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are declared, not evaluated.
// The tables' lists may be NULL, and end with an entry that has no name.
#define EACH_NAMED(Type, item, list)                                                               \
  for (const Type *item = (list); (item) && (item)->name; (item)++)
#define EACH_TYPE(type, topic)                                                                     \
  for (const ApiType *const *at = (topic)->types, *type; at && ((type) = *at); at++)
#define EACH_COMMAND(command)                                                                      \
  for (const Command *const *at = catalogue_commands(), *command; ((command) = *at); at++)
// The system's topic comes last, so `last` is AUDIENCE_TESTS for all that an author may use.
#define EACH_CHAPTER(chapter, last)                                                                \
  for (const Chapter *chapter = catalogue_chapters();                                              \
       (chapter)->topic && (chapter)->audience <= (last); (chapter)++)
// NOLINTEND(bugprone-macro-parentheses)

// "Grid:get" is the owner "Grid", the separator ':' and the member "get". A plain global has only
// a member.
typedef struct Name {
  Span owner;
  char separator;
  const char *member;
} Name;

Name name_split(const char *name);

// Whether no earlier function has this one's owner and separator.
bool function_opens_table(const ApiFunction *function);

// A field's name without the "?" that marks it optional.
Span field_name(const ApiField *field);

Span first_sentence(const char *text);

enum { PARAMETER_LIMIT = 24 };

typedef struct Parameter {
  Span name, type;
  bool is_optional;
} Parameter;

// One line of a signature.
typedef struct Form {
  Span text;
  Parameter parameters[PARAMETER_LIMIT];
  int parameter_count;
  Span results; // empty if it returns nothing
} Form;

// Reads a form and moves `*signature` past it. False after the last one.
bool form_next(const char **signature, Form *form);

// The signature of a global whose type is a function's, such as `update`; otherwise NULL.
const char *global_signature(const ApiGlobal *global);

// A call as it is typed, from malloc: "grid:flood(x, y, value, [diagonal])".
char *call_text(const char *name, const Form *form);

// What takes the place of a name such as "@CARTS@" in one of tools/texts: one of the other three.
typedef struct Blank {
  const char *name, *text;
  void (*write)(Bytes *out);
  void (*write_command)(Bytes *out, const Command *command); // for each in turn
} Blank;

// `blanks` ends with {0}.
void write_filled(Bytes *out, const char *template, const Blank *blanks);

// "dusk8 run CART [OPTIONS]" and "-o, --output FILE", from malloc.
char *command_usage(const Command *command);
char *option_usage(const Option *option);
