#include "runtime/host/sdl.h"

#include "runtime/os/library.h"

struct SdlFunctions sdl;

#ifdef _WIN32
// Here SDL is a part of the program, which is to be one file.
bool sdl_load(Error *error) {
  (void)error;
#define SDL_LINKED(name) sdl.name = SDL_##name;
  SDL_FUNCTIONS(SDL_LINKED)
  return true;
}
#else
static const char *const NAMES[] = {
#ifdef __APPLE__
    "/opt/homebrew/lib/libSDL2-2.0.0.dylib", "/usr/local/lib/libSDL2-2.0.0.dylib",
    "libSDL2-2.0.0.dylib"
#else
    "libSDL2-2.0.so.0"
#endif
};

bool sdl_load(Error *error) {
  void *library = NULL;
  for (size_t i = 0; !library && i < COUNT_OF(NAMES); i++) library = library_open(NAMES[i]);
#define SDL_FOUND(name) &&(sdl.name = library_function(library, "SDL_" #name))
  return (library SDL_FUNCTIONS(SDL_FOUND)) ||
         fail(error, ERROR_USAGE, "a window needs SDL2 (%s): install it, or use --headless",
              library_problem());
}
#endif
