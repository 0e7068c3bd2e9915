#include "api/support/assets.h"

enum { WORK_PER_NAME = 5, NAMES_SHOWN = 8 };

const char *check_asset_name(lua_State *L, int index, Asset asset) {
  const Cart *cart = machine_of(L)->host->cart;
  size_t size;
  const char *name = check_string(L, index, &size), *kind = ASSET_NAMES[asset];
  bool is_map = asset == ASSET_MAP;
  ptrdiff_t count = is_map ? arrlen(cart->maps) - 1 : arrlen(cart->images);
  work_charge(WORK_PER_NAME * (count + arrlen(cart->refusals)));
  bool exists = is_map ? cart_find_map(cart, name) != NULL : cart_find_image(cart, name) != NULL;
  if (exists && size > 0 && strlen(name) == size) return name;

  for (ptrdiff_t i = 0; i < arrlen(cart->refusals); i++)
    if (cart->refusals[i].asset == asset && strcmp(cart->refusals[i].name, name) == 0)
      call_error(L, "%s", cart->refusals[i].problem);
  if (count == 0)
    call_error(L, "there is no %s '%.60s': the cart has nothing in %ss/", kind, name, kind);

  char names[NAMES_SHOWN * 50] = "";
  for (ptrdiff_t i = 0; i < MIN(count, NAMES_SHOWN); i++)
    snprintf(names + strlen(names), sizeof names - strlen(names), "%s'%.40s'", i ? ", " : "",
             is_map ? cart->maps[i + 1].name : cart->images[i].name);
  call_error(L, "there is no %s '%.60s': the cart has %s%s", kind, name, names,
             count > NAMES_SHOWN ? " and more" : "");
}
