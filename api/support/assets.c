#include "api/support/assets.h"

#include "runtime/cart/art/fields.h"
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
    TEXT_APPEND(names, "%s'%.40s'", i ? ", " : "",
                is_map ? cart->maps[i + 1].name : cart->images[i].name);
  call_error(L, "there is no %s '%.60s': the cart has %s%s", kind, name, names,
             count > NAMES_SHOWN ? " and more" : "");
}

void push_unescaped(lua_State *L, Span text) {
  luaL_Buffer buffer;
  luaL_pushresultsize(&buffer, span_unescape(text, luaL_buffinitsize(L, &buffer, text.size)));
}

// Sets the fields of the table on top of the stack, up to the end of the line or a "}".
static void set_fields(lua_State *L, Span *line) {
  luaL_checkstack(L, 4, NULL);
  for (Field field; (field = field_next(line)).kind != FIELD_END && field.kind != FIELD_CLOSE;) {
    push_unescaped(L, field.key);
    if (field.kind == FIELD_OPEN) {
      lua_newtable(L);
      set_fields(L, line);
    } else if (field.kind == FIELD_INTEGER) {
      lua_pushinteger(L, field.integer);
    } else if (field.kind == FIELD_FLOAT) {
      lua_pushnumber(L, field.number);
    } else if (field.kind == FIELD_FLAG) {
      lua_pushboolean(L, (int)field.integer);
    } else {
      push_unescaped(L, field.value);
    }
    lua_rawset(L, -3);
  }
}

void push_map_object(lua_State *L, Span line) {
  Span defaults = span_of("name=\"\" class=\"\" x=0 y=0 width=0 height=0 properties={}");
  lua_createtable(L, 0, 7);
  set_fields(L, &defaults);
  set_fields(L, &line);
}
