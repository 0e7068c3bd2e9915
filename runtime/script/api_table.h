// How the API is declared. Registration, argument names in errors, `dusk8 help`, the reference and
// the editor stubs all come from these tables, and the tests run every example.
#pragma once

#include "runtime/base/common.h"

#include <string.h>

typedef struct lua_State lua_State;

typedef struct ApiFunction {
  // "circFill" is a global, "Grid.new" sits in a global table, and "Grid:get" is a method.
  const char *name;
  int (*call)(lua_State *L);
  // In LuaLS's types, without self: "(x: number, y: number, color?: number): integer, Labels".
  // Each further form takes a line of its own.
  const char *signature;
  const char *summary; // its first sentence stands alone in lists
  const char *example; // statements that run by themselves in a cart with no assets
} ApiFunction;

typedef struct ApiField {
  const char *name; // ends with "?" when optional
  const char *type;
  const char *summary;
  // Objects only. `get` pushes the value; `set` finds it at index -1, and is NULL if read-only.
  // Neither may use positive stack indices, nor push more than three values at a time.
  void (*get)(lua_State *L, void *object);
  void (*set)(lua_State *L, void *object);
  // A read-only field that follows from others, or from what the object links to. An edit that
  // changes any other read-only field replays the game.
  bool is_derived;
  // Whether this object has the field; NULL if all do. On the others the name is the cart's to use.
  bool (*applies)(const void *object);
  // Whether it is derived in this object, though others can set it; NULL if in none.
  bool (*derived_in)(const void *object);
} ApiField;

// Without the "?" that marks it optional.
static inline size_t field_name_size(const ApiField *field) {
  return strcspn(field->name, "?");
}

// How an object lives, dies and reloads.
//
// A reload compares two starts of the cart. It merges the fields that can be set, and follows the
// object's links to the grids and other objects that it uses. The rest is the type's to say.
typedef struct ApiObject {
  size_t size;
  // Frees what the object holds in the arena. It may run during any allocation, in any order, and
  // on an object that is still all zeros. It must not call Lua. May be NULL.
  void (*destroy)(void *object);
  // Of all that the cart can tell the object which no field or link shows. No addresses or padding.
  uint64_t (*digest)(const void *object);
  // Brings that over from the new start, and returns false if out of memory. NULL if a difference
  // needs a replay, as does one object more or fewer.
  bool (*merge)(void *live, const void *fresh);
} ApiObject;

// The only way to declare one. A `digest` that is missing or NULL does not compile.
// NOLINTBEGIN(bugprone-macro-parentheses): it is an initialiser
#define API_OBJECT(Struct, destroy, digest, merge)                                                 \
  &(const ApiObject) {                                                                             \
    sizeof(Struct), destroy, _Generic(digest, uint64_t(*)(const void *) : digest), merge           \
  }

// NOLINTEND(bugprone-macro-parentheses)

// The digest of a type whose fields and links show everything.
static inline uint64_t nothing_hidden(const void *object) {
  (void)object;
  return 0;
}

// A kind of object, or the shape of a plain table such as a call's options.
typedef struct ApiType {
  const char *name;
  const char *summary;
  const ApiField *fields;  // ends with {0}; may be NULL
  const ApiObject *object; // from API_OBJECT; NULL for a plain table
  // The methods and read-only fields that came after the first release, ending with NULL. A cart
  // may already keep something of its own under such a name, and that then shadows it.
  const char *const *shadowable;
  // For an object that is a grid, whose cells a reload can then merge one by one.
  struct Grid *(*grid)(const void *object);
} ApiType;

#pragma GCC poison ApiObject

typedef struct ApiGlobal {
  const char *name;
  const char *type;
  const char *summary;
  void (*push)(lua_State *L); // NULL for one that the cart defines, such as `update`
} ApiGlobal;

// Any of the lists may be NULL.
typedef struct ApiTopic {
  const char *title;
  int order; // its place in the reference
  const char *summary;
  const ApiFunction *functions; // ends with {0}
  const ApiType *const *types;  // ends with NULL
  const ApiGlobal *globals;     // ends with {0}
} ApiTopic;
