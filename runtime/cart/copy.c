#include "runtime/cart/copy.h"

#include "runtime/base/list.h"
#include <stdlib.h>

static char *copy_name(const char *name) {
  return name ? text_format("%s", name) : NULL;
}

static Bytes copy_bytes(Bytes bytes) {
  return (Bytes){bytes.data ? text_copy(bytes.data, bytes.size) : NULL, bytes.size};
}

Cart *cart_copy(const Cart *cart) {
  Cart *copy = or_abort(malloc(sizeof *copy));
  *copy = *cart;
  char **names[] = {&copy->title, &copy->author, &copy->id, &copy->main_name, &copy->warning};
  for (size_t i = 0; i < COUNT_OF(names); i++) *names[i] = copy_name(*names[i]);
  for (int asset = 0; asset < ASSET_COUNT; asset++)
    copy->typed[asset] = copy_bytes(cart->typed[asset]);

  copy->modules = NULL;
  for (const Module *module = cart->modules; module < cart->modules + cart->module_count; module++)
    arrput(copy->modules, ((Module){copy_name(module->file), copy_bytes(module->source)}));
  return copy;
}

size_t cart_bytes(const Cart *cart) {
  size_t bytes = sizeof *cart;
  for (size_t i = 0; i < cart->module_count; i++) bytes += cart->modules[i].source.size;
  for (int asset = 0; asset < ASSET_COUNT; asset++) bytes += cart->typed[asset].size;
  return bytes;
}
