#include "runtime/cart/copy.h"

#include "runtime/base/list.h"
#include <stdlib.h>
#include <string.h>

Cart *cart_copy(const Cart *cart) {
  Cart *copy = memcpy(or_abort(malloc(sizeof *copy)), cart, sizeof *copy);
  char **texts[] = {&copy->title,     &copy->author,  &copy->id,
                    &copy->main_name, &copy->warning, &copy->palette_file};
  for (size_t i = 0; i < COUNT_OF(texts); i++) *texts[i] = text_clone(*texts[i]);

  copy->modules = NULL;
  EACH(const Module, module, cart->modules) {
    Bytes source = bytes_copy(module->source.data, module->source.size);
    arrput(copy->modules, ((Module){text_clone(module->file), source}));
  }

  copy->maps = NULL;
  for (ptrdiff_t i = 0; i < arrlen(cart->maps); i++) arrput(copy->maps, map_copy(&cart->maps[i]));
  copy->images = NULL;
  EACH(const Image, image, cart->images) arrput(copy->images, image_copy(image));

  copy->sources = NULL;
  for (ptrdiff_t i = 0; i < arrlen(cart->sources); i++) {
    AssetSource source = cart->sources[i];
    source.name = text_clone(source.name);
    source.file = text_clone(source.file);
    source.typed = (Bytes){0};
    arrput(copy->sources, source);
  }

  copy->refusals = NULL;
  EACH(const Refusal, old, cart->refusals)
    arrput(copy->refusals,
           ((Refusal){old->asset, text_clone(old->name), text_clone(old->problem)}));
  return copy;
}

static size_t cells_bytes(const Cells *cells) {
  return (size_t)cells->stride * (size_t)cells->rows * sizeof(uint16_t);
}

size_t cart_bytes(const Cart *cart) {
  size_t size = sizeof *cart;
  for (size_t i = 0; i < arrlenu(cart->modules); i++) size += cart->modules[i].source.size;
  for (ptrdiff_t i = 0; i < arrlen(cart->sources); i++) size += cart->sources[i].typed.size;
  for (ptrdiff_t i = 0; i < arrlen(cart->images); i++) size += cells_bytes(&cart->images[i].cells);
  EACH(const TileMap, map, cart->maps) {
    for (int i = 0; i < LAYER_LIMIT; i++) size += cells_bytes(&map->layers[i].cells);
    EACH(const ObjectLayer, layer, map->object_layers) size += layer->objects.size;
  }
  return size;
}
