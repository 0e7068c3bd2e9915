// The machine's copy of the player's save. The host decides when that reaches the disk.
#include "api/support/save_data.h"

static int save_data(lua_State *L) {
  Machine *machine = machine_of(L);
  if (lua_isnone(L, 1)) argument_error(L, 1, "is missing: saveData(nil) erases the save");
  if (!machine->host->cart->id)
    call_error(L, "a save belongs to the cart's id, and this cart has none: add a line such as "
                  "'-- id: my-game' at its top");
  Span text = has_argument(L, 1) ? save_data_encode(L, 1) : (Span){0};
  if (!machine_set_save(machine, text.text, text.size)) out_of_memory(L);
  return 0;
}

static int load_data(lua_State *L) {
  const Machine *machine = machine_of(L);
  if (machine->save)
    save_data_push(L, (Span){machine->save, machine->save_size});
  else
    lua_pushnil(L);
  return 1;
}

static const ApiFunction functions[] = {
    {"saveData", save_data, "(value: any)",
     "Replaces the cart's save with a copy of `value`. That is a boolean, a number, a string or a "
     "table of those, up to 64 KiB as text; `nil` erases the save. Metatables are left out. The "
     "cart needs an `-- id:` line in its header.",
     "-- id: example\n"
     "saveData({ best = 120, unlocked = { \"cave\", \"lava\" } })"},
    {"loadData", load_data, "(): any",
     "Returns a new copy of the cart's save, or `nil` if there is none.",
     "local save = loadData() or { best = 0 }\n"
     "log(save.best)"},
    {0},
};

const ApiTopic api_save = {
    .title = "Saves",
    .order = 85,
    .summary =
        "A save belongs to the cart's `id`. It reaches the disk only in live play: a run that "
        "is headless, tested or under `dev` starts with none, and a replay starts with the "
        "one that it recorded.",
    .functions = functions,
};
