// What `dusk8 test` was asked to do.
#pragma once

#include "runtime/base/error.h"
#include "runtime/os/path.h"

enum { DEFAULT_SMOKE_FRAMES = 600 };

// Both smoke runs of any cart that can hold 60 frames a second, and half as much again.
#define DEFAULT_WORK_CAP UINT64_C(30000000000)

typedef struct Target {
  char *path;      // of the cart
  char *only_file; // the one test file that was asked for, or NULL for all of the cart's checks
  char *folder;    // where its failures leave their files
  char *tree;      // the real path of the folder that its tests may not leave
} Target;

typedef struct Plan {
  Target *targets;    // a list from base/list.h
  size_t found_count; // of targets, before sharding
  const char *output;
  const char *filter; // NULL for every check
  const char *input;  // the one input file to replay, or NULL
  uint64_t seed, smoke_frames, monkey_frames;
  int64_t work_cap;
  bool update, coverage, verbose;
} Plan;

// Adds the carts at or under `path`, in the order of their names, each only once.
bool plan_add(Plan *plan, const char *path, Error *error);

// Keeps every `count`th cart, starting with number `index`, which counts from 1.
void plan_keep_shard(Plan *plan, uint64_t index, uint64_t count);

void plan_free(Plan *plan);

// Sorted lists of paths, for texts_free.
char **cart_test_files(const char *cart);
char **cart_input_files(const char *cart);

// A copy that is safe as a file's name, and differs for different texts.
char *file_name_for(const char *text);
