#include "runtime/host/sdl.h"

#include "runtime/os/library.h"

struct SdlFunctions sdl;

bool sdl_load(Error *error) {
  void *library = library_open("libSDL2-2.0.so.0");
#define SDL_FOUND(name) &&(sdl.name = library_function(library, "SDL_" #name))
  return (library SDL_FUNCTIONS(SDL_FOUND)) ||
         fail(error, ERROR_USAGE, "a window needs SDL2 (%s): install it, or use --headless",
              library_problem());
}
