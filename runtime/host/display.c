#include "runtime/host/display.h"

#include "runtime/player/viewport.h"

// SDL falls back on drivers that show nothing. They count only if the user asked for one.
static bool has_real_display(void) {
  const char *driver = sdl.GetCurrentVideoDriver(), *asked = sdl.getenv("SDL_VIDEODRIVER");
  return (asked && *asked) || (strcmp(driver, "offscreen") != 0 && strcmp(driver, "dummy") != 0);
}

// A game takes about two thirds of the desktop, and a tool most of it.
static SDL_Point first_size(bool is_tool) {
  SDL_Rect desktop = {0};
  sdl.GetDisplayUsableBounds(0, &desktop);
  if (is_tool) {
    int width = MAX(desktop.w * 9 / 10, TOOL_MIN_WIDTH);
    return (SDL_Point){width, CLAMP(desktop.h * 9 / 10, TOOL_MIN_HEIGHT, width * 2 / 3)};
  }

  Viewport fit = viewport_fit(desktop.w * 67 / 100, desktop.h * 67 / 100, SCREEN_SIZE, SCREEN_SIZE);
  return (SDL_Point){fit.scale * SCREEN_SIZE, fit.scale * SCREEN_SIZE};
}

static void make_texture(Display *display, int width, int height) {
  if (display->texture) sdl.DestroyTexture(display->texture);
  display->width = width;
  display->height = height;
  display->texture = sdl.CreateTexture(display->renderer, SDL_PIXELFORMAT_RGBA32,
                                       SDL_TEXTUREACCESS_STREAMING, width, height);
}

static void set_icon(const Display *display) {
  SDL_Surface *surface = sdl.CreateRGBSurfaceWithFormatFrom(
      (void *)display->icon->rgba, ICON_SIZE, ICON_SIZE, 32, ICON_SIZE * 4, SDL_PIXELFORMAT_RGBA32);
  sdl.SetWindowIcon(display->window, surface);
  sdl.FreeSurface(surface);
}

bool display_open(Display *display, const ToolView *view, Error *error) {
  sdl.SetHint(SDL_HINT_RENDER_SCALE_QUALITY, "nearest");
  sdl.SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
  sdl.SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
  if (sdl.Init(SDL_INIT_VIDEO) != 0 || !has_real_display())
    return fail(error, ERROR_USAGE,
                "there is no display to open a window on: use dusk8 run CART --headless");
  sdl.StopTextInput(); // or holding a letter could bring up an input method
  display->view = view;
  SDL_Point size = first_size(view);
  display->window =
      sdl.CreateWindow("dusk8", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, size.x, size.y,
                       SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
  if (display->window)
    display->renderer = sdl.CreateRenderer(display->window, -1, SDL_RENDERER_PRESENTVSYNC);
  if (display->renderer) make_texture(display, SCREEN_SIZE, SCREEN_SIZE);
  if (!display->texture)
    return fail(error, ERROR_USAGE, "cannot open a window (%s): use dusk8 run CART --headless",
                sdl.GetError());
  if (display->icon) set_icon(display);
  sdl.SetWindowMinimumSize(display->window, view ? TOOL_MIN_WIDTH : SCREEN_SIZE,
                           view ? TOOL_MIN_HEIGHT : SCREEN_SIZE);
  x11_keys_start(&display->x11_keys);
  display->stale = true;
  return true;
}

void display_close(Display *display) {
  if (display->renderer) sdl.DestroyRenderer(display->renderer);
  if (display->window) sdl.DestroyWindow(display->window);
}

static Viewport place_picture(const Display *display, int width, int height) {
  return display->view ? (Viewport){.scale = display->view->scale}
                       : viewport_fit(width, height, SCREEN_SIZE, SCREEN_SIZE);
}

static void draw(Display *display, const uint32_t *rgba) {
  sdl.UpdateTexture(display->texture, NULL, rgba, display->width * (int)sizeof *rgba);
  int width = 0, height = 0;
  sdl.GetRendererOutputSize(display->renderer, &width, &height);
  Viewport view = place_picture(display, width, height);
  SDL_Rect place = {view.left, view.top, view.scale * display->width, view.scale * display->height};
  sdl.SetRenderDrawColor(display->renderer, 0, 0, 0, SDL_ALPHA_OPAQUE);
  sdl.RenderClear(display->renderer);
  sdl.RenderCopy(display->renderer, display->texture, NULL, &place);
  sdl.RenderPresent(display->renderer);
}

static void show_view(Display *display, const ToolView *view) {
  if (view->width != display->width || view->height != display->height)
    make_texture(display, view->width, view->height);
  if (display->stale || display->view_version != view->version) draw(display, view->rgba);
  display->view_version = view->version;
  display->stale = false;
}

static void take_text(Display *display, bool wanted) {
  if (wanted && !display->takes_text) sdl.StartTextInput();
  if (!wanted && display->takes_text) sdl.StopTextInput();
  display->takes_text = wanted;
}

static void stay_awake(Display *display, bool wanted) {
  if (wanted && !display->stays_awake) sdl.DisableScreenSaver();
  if (!wanted && display->stays_awake) sdl.EnableScreenSaver();
  display->stays_awake = wanted;
}

void display_show(Display *display, const Session *session) {
  char title[128] = "dusk8";
  if (session->title)
    snprintf(title, sizeof title, "%.100s%s", session->title, display->icon ? "" : " - dusk8");
  if (strcmp(title, sdl.GetWindowTitle(display->window)) != 0)
    sdl.SetWindowTitle(display->window, title);
  if (display->fullscreen != session->settings.fullscreen) {
    display->fullscreen = session->settings.fullscreen;
    sdl.SetWindowFullscreen(display->window,
                            display->fullscreen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
  }
  bool game_wants_text =
      session->controls.context.has_keyboard && !session->controls.context.is_in_menu;
  take_text(display, game_wants_text || (display->view && display->view->wants_text));
  stay_awake(display, session_is_playing(session));
  if (display->view) {
    show_view(display, display->view);
  } else if (display->stale || memcmp(display->picture, session->picture, SCREEN_PIXELS) != 0) {
    memcpy(display->picture, session->picture, SCREEN_PIXELS);
    display->stale = false;
    uint32_t rgba[SCREEN_PIXELS];
    session_rgba(session, rgba);
    draw(display, rgba);
  }
}

void display_to_picture(const Display *display, int *x, int *y) {
  // On a dense display, the window has more pixels than the mouse has positions.
  int width = 0, height = 0, mouse_width = 0, mouse_height = 0;
  sdl.GetRendererOutputSize(display->renderer, &width, &height);
  sdl.GetWindowSize(display->window, &mouse_width, &mouse_height);
  Viewport view = place_picture(display, width, height);
  *x = (*x * width / MAX(mouse_width, 1) - view.left) / view.scale;
  *y = (*y * height / MAX(mouse_height, 1) - view.top) / view.scale;
}
