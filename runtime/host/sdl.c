#include "runtime/host/sdl.h"

#include <dlfcn.h>

struct SdlFunctions sdl;

bool sdl_load(Error *error) {
  void *library = dlopen("libSDL2-2.0.so.0", RTLD_NOW);
#define SDL_FOUND(name) &&(sdl.name = dlsym(library, "SDL_" #name))
  return (library SDL_FUNCTIONS(SDL_FOUND)) ||
         fail(error, ERROR_USAGE, "a window needs SDL2 (%s): install it, or use --headless",
              dlerror());
}
