#include "runtime/script/syntax.h"

#include "runtime/script/binding.h"
#include "runtime/script/script.h"

static int compile_modules(lua_State *L) {
  const Cart *cart = machine_of(L)->host->cart;
  for (const Module *module = cart->modules; module < cart->modules + cart->module_count;
       module++) {
    script_compile(L, module->file, module->source.data, module->source.size);
    lua_pop(L, 1);
  }
  return 0;
}

bool script_check_syntax(Machine *machine, Error *error) {
  return script_protect(machine, compile_modules, NULL, error);
}
