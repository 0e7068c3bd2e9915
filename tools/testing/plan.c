#include "tools/testing/plan.h"

#include "runtime/base/digest.h"
#include "runtime/base/list.h"
#include "runtime/os/file.h"
#include "tools/command.h"
#include <ctype.h>
#include <string.h>

enum { FILE_NAME_LIMIT = 80 };

static const char TEST_ENDING[] = ".test.lua";

// Adds what is in the folder that `start` names up to its last slash, if its path begins with
// `start` and ends with `ending`. Hidden files are left out.
static bool list_matches(const char *start, const char *ending, char ***paths, Error *error) {
  const char *prefix = path_name(start);
  AUTO_FREE char *folder = path_parent(start);
  AUTO_TEXTS char **names = NULL;
  bool listed = folder_list(folder, &names, error);
  for (int i = 0; i < arrlen(names); i++) {
    const char *name = names[i];
    if (*name != '.' && text_starts_with(name, prefix) && text_ends_with(name, ending))
      arrput(*paths, text_format("%.*s%s", (int)(prefix - start), start, name));
  }
  return listed;
}

static bool exists(const char *stem, size_t size, const char *ending) {
  AUTO_FREE char *path = text_format("%.*s%s", (int)size, stem, ending);
  return path_exists(path);
}

static bool is_cart_folder(const char *path) {
  return exists(path, strlen(path), "/main.lua");
}

// The cart whose name is the first `size` bytes of `path`; or NULL.
static char *cart_with_stem(const char *path, size_t size) {
  if (exists(path, size, ".cart")) return text_format("%.*s.cart", (int)size, path);
  return exists(path, size, "/main.lua") ? text_format("%.*s", (int)size, path) : NULL;
}

// Whether a file such as "a.b.input" is for a cart "a.b" rather than for "a".
static bool is_for_longer_name(const char *path, size_t stem_size) {
  for (const char *dot = path + stem_size; (dot = strchr(dot + 1, '.'));) {
    AUTO_FREE char *cart = cart_with_stem(path, (size_t)(dot - path));
    if (cart) return true;
  }
  return false;
}

// NAME.*ENDING beside the cart, then test/*ENDING in its folder.
static char **cart_files(const char *cart, const char *ending_beside, const char *ending_inside) {
  size_t stem_size = strlen(cart) - (text_ends_with(cart, ".cart") ? strlen(".cart") : 0);
  AUTO_FREE char *beside = text_format("%.*s.", (int)stem_size, cart);
  AUTO_FREE char *inside = text_format("%s/test/", cart);
  char **paths = NULL;
  list_matches(beside, ending_beside, &paths, &(Error){0});
  for (ptrdiff_t i = arrlen(paths) - 1; i >= 0; i--) {
    if (!is_for_longer_name(paths[i], stem_size)) continue;
    free(paths[i]);
    arrdel(paths, i);
  }
  list_matches(inside, ending_inside, &paths, &(Error){0});
  return paths;
}

char **cart_test_files(const char *cart) {
  return cart_files(cart, TEST_ENDING, ".lua");
}

char **cart_input_files(const char *cart) {
  return cart_files(cart, ".input", ".input");
}

// The cart that a test file belongs to; or NULL.
static char *cart_of_test(const char *path) {
  const char *name = path_name(path);
  if (text_ends_with(path, TEST_ENDING)) {
    for (const char *dot = path + strlen(path) - strlen(TEST_ENDING); dot > name; dot--) {
      char *cart = *dot == '.' ? cart_with_stem(path, (size_t)(dot - path)) : NULL;
      if (cart) return cart;
    }
  }
  AUTO_FREE char *folder = text_format("%.*s", (int)(name - path), path), *cart = NULL;
  if (text_ends_with(folder, "/test/"))
    cart = text_format("%.*s", (int)(strlen(folder) - strlen("/test/")), folder);
  else
    cart = strcmp(folder, "test/") == 0 ? text_format(".") : text_format("%s..", folder);
  return is_cart_folder(cart) ? text_clone(cart) : NULL;
}

char *file_name_for(const char *text) {
  size_t size = strlen(text), skipped = size - MIN(size, FILE_NAME_LIMIT), kept = 0;
  char name[FILE_NAME_LIMIT + 1];
  for (const char *at = text + skipped; *at; at++) {
    if (isalnum((unsigned char)*at))
      name[kept++] = *at;
    else if (kept > 0 && name[kept - 1] != '-')
      name[kept++] = '-';
  }
  // Plain words lose nothing on the way, so they need no digest.
  if (kept == size && strspn(text, "abcdefghijklmnopqrstuvwxyz ") == size)
    return text_format("%.*s", (int)kept, name);
  if (kept > 0 && name[kept - 1] != '-') name[kept++] = '-';
  return text_format("%.*s%06x", (int)kept, name, (unsigned)digest_add(0, text, size) & 0xffffffU);
}

static void add_target(Plan *plan, const char *cart, const char *only_file) {
  AUTO_FREE char *name = file_name_for(cart);
  arrput(plan->targets, ((Target){text_clone(cart), text_clone(only_file),
                                  text_format("%s/%s", plan->output, name)}));
}

static bool add_folder(Plan *plan, const char *folder, Error *error);

static bool add_entry(Plan *plan, const char *path, Error *error) {
  // Links to folders are not followed, because they can form loops.
  bool is_folder = path_is_folder(path) && !file_info(path).is_link;
  if (is_cart_folder(path) || (!is_folder && text_ends_with(path, ".cart"))) {
    add_target(plan, path, NULL);
  } else if (is_folder) {
    return add_folder(plan, path, error);
  } else if (text_ends_with(path, TEST_ENDING)) {
    AUTO_FREE char *cart = cart_of_test(path);
    // As a cart, it fails: tests that a rename has cut off must not go unnoticed.
    if (!cart) add_target(plan, path, NULL);
  }
  return true;
}

static bool add_folder(Plan *plan, const char *folder, Error *error) {
  AUTO_FREE char *start = text_format("%s/", folder);
  AUTO_TEXTS char **paths = NULL;
  bool added = list_matches(strcmp(folder, ".") == 0 ? "" : start, "", &paths, error);
  for (int i = 0; added && i < arrlen(paths); i++) added = add_entry(plan, paths[i], error);
  return added;
}

static bool add_path(Plan *plan, const char *path, Error *error) {
  if (path_is_folder(path) && !is_cart_folder(path)) return add_folder(plan, path, error);
  if (!path_exists(path)) {
    AUTO(Cart) *built_in = command_load_cart(path, error);
    if (!built_in) return false;
  }
  AUTO_FREE char *cart = text_ends_with(path, ".lua") ? cart_of_test(path) : NULL;
  add_target(plan, cart ? cart : path, cart ? path : NULL);
  return true;
}

static void drop_target(Plan *plan, ptrdiff_t index) {
  free(plan->targets[index].path);
  free(plan->targets[index].only_file);
  free(plan->targets[index].folder);
  free(plan->targets[index].tree);
  arrdel(plan->targets, index);
}

static bool covers(const Target *earlier, const Target *later) {
  return strcmp(earlier->path, later->path) == 0 &&
         (!earlier->only_file ||
          (later->only_file && strcmp(earlier->only_file, later->only_file) == 0));
}

// The git work tree around what was named, or else its parent. A test file stands for its cart.
static char *find_tree(const char *named) {
  AUTO_FREE char *cart = text_ends_with(named, ".lua") ? cart_of_test(named) : NULL;
  const char *path = cart ? cart : named;
  bool is_folder = path_is_folder(path);
  AUTO_FREE char *beside = path_parent(path), *folder = path_real(is_folder ? path : beside);
  if (!folder) return text_clone(named); // it is gone, and nothing is inside it

  for (size_t size = strlen(folder); size > 0; size--)
    if ((!folder[size] || folder[size] == '/') && exists(folder, size, "/.git"))
      return text_copy(folder, size);
  return is_folder ? path_parent(folder) : text_clone(folder);
}

bool plan_add(Plan *plan, const char *path, Error *error) {
  while (text_starts_with(path, "./") && path[2] && path[2] != '/') path += 2;
  AUTO_FREE char *tidy = text_clone(path);
  for (size_t size = strlen(tidy); size > 1 && tidy[size - 1] == '/';) tidy[--size] = '\0';
  ptrdiff_t earlier = arrlen(plan->targets);
  bool added = add_path(plan, tidy, error);
  AUTO_FREE char *tree = find_tree(tidy);

  for (ptrdiff_t later = arrlen(plan->targets) - 1; later >= earlier; later--) {
    plan->targets[later].tree = text_clone(tree);
    bool is_repeat = false;
    for (int i = 0; i < earlier; i++) is_repeat |= covers(&plan->targets[i], &plan->targets[later]);
    if (is_repeat) drop_target(plan, later);
  }
  return added;
}

void plan_keep_shard(Plan *plan, uint64_t index, uint64_t count) {
  for (ptrdiff_t i = arrlen(plan->targets) - 1; i >= 0; i--)
    if ((uint64_t)i % count != index - 1) drop_target(plan, i);
}

void plan_free(Plan *plan) {
  while (arrlen(plan->targets) > 0) drop_target(plan, arrlen(plan->targets) - 1);
  arrfree(plan->targets);
}
