// The machine's copy of the player's save. The host decides when that reaches the disk.
#include "api/support/save_data.h"

enum { WORK_PER_RECORD = 20 };

static void check_id(lua_State *L, const char *what) {
  if (machine_of(L)->host->cart->id) return;
  call_error(L,
             "%s belongs to the cart's id, and this cart has none: add a line such as "
             "'-- id: my-game' at its top",
             what);
}

static int save_data(lua_State *L) {
  Machine *machine = machine_of(L);
  if (lua_isnone(L, 1)) argument_error(L, 1, "is missing: saveData(nil) erases the save");
  check_id(L, "a save");
  Span text = has_argument(L, 1) ? save_data_encode(L, 1) : (Span){0};
  if (!machine_set_save(machine, text.text, text.size)) out_of_memory(L);
  return 0;
}

static int load_data(lua_State *L) {
  const Machine *machine = machine_of(L);
  if (!machine->save) return push_nil(L);
  save_data_push(L, (Span){machine->save, machine->save_size});
  return 1;
}

static Record check_record_name(lua_State *L) {
  size_t size = 0;
  const char *name = check_string(L, 1, &size);
  if (size == 0 || size > RECORD_NAME_LIMIT || strlen(name) != size)
    argument_error(L, 1, "must have 1 to %d bytes, none of them zero", RECORD_NAME_LIMIT);
  work_charge((int64_t)WORK_PER_RECORD * machine_of(L)->heard.records.count);

  Record record = {0};
  memcpy(record.name, name, size);
  return record;
}

static bool check_is_lowest(lua_State *L) {
  const char *kind = has_argument(L, 3) ? check_string(L, 3, NULL) : "highest";
  if (strcmp(kind, "lowest") != 0 && strcmp(kind, "highest") != 0)
    argument_error(L, 3, "must be \"lowest\" or \"highest\"");
  return strcmp(kind, "lowest") == 0;
}

static int save_record(lua_State *L) {
  Machine *machine = machine_of(L);
  Records *records = &machine->heard.records;
  Record record = check_record_name(L), opposite = record;
  record.number = check_finite(L, 2);
  record.is_integer = lua_isinteger(L, 2);
  record.integer = record.is_integer ? lua_tointeger(L, 2) : 0;
  record.is_lowest = check_is_lowest(L);
  check_id(L, "a record");

  opposite.is_lowest = !record.is_lowest;
  const Record *rival = records_find(records, &opposite, 0);
  if (rival && rival->is_in_use)
    call_error(L, "the record '%s' is kept as the %s: pass \"lowest\" every time or never",
               record.name, rival->is_lowest ? "lowest" : "highest");

  bool is_better = record_beats(&record, records_find(records, &record, 0));
  Record *kept = records_offer(records, &record, machine->arena);
  if (!kept && records->count == RECORD_LIMIT)
    call_error(L, "there are too many records: a cart keeps %d", RECORD_LIMIT);
  if (!kept) out_of_memory(L);
  kept->is_in_use = true;

  lua_pushboolean(L, is_better);
  return 1;
}

// An edit to a cart may turn a record's direction. The one that it now saves counts, or else the
// newer.
static int load_record(lua_State *L) {
  const Records *records = &machine_of(L)->heard.records;
  Record wanted = check_record_name(L);
  const Record *found = NULL;
  for (int i = 0; i < records->count && !(found && found->is_in_use); i++)
    if (strcmp(records->items[i].name, wanted.name) == 0) found = &records->items[i];

  if (!found) return push_nil(L);
  if (found->is_integer)
    lua_pushinteger(L, found->integer);
  else
    lua_pushnumber(L, found->number);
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
    {"saveRecord", save_record, "(name: string, value: number, kind?: string): boolean",
     "Keeps `value` as the record called `name` if it is the highest so far or, with "
     "`\"lowest\"`, the lowest. Returns whether it was. A record only ever improves, whatever "
     "rewinds and other windows do. The cart needs an `-- id:` line in its header.",
     "-- id: example\n"
     "saveRecord(\"score\", 120)\n"
     "saveRecord(\"lap\", 31.5, \"lowest\")"},
    {"loadRecord", load_record, "(name: string): number?",
     "Returns a record, or `nil` if there is none. It can improve between two frames, after a "
     "rewind or by play in another window.",
     "print(2, 2, \"best \" .. (loadRecord(\"score\") or 0), 0)"},
    {0},
};

const ApiTopic api_save = {
    .title = "Saves",
    .order = 85,
    .summary = "A save and records belong to the cart's `id`. They reach the disk only in live "
               "play: a run that "
               "is headless, tested or under `dev` starts with none, and a replay starts with the "
               "ones that it recorded.",
    .functions = functions,
};
