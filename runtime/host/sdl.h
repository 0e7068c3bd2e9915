// SDL, loaded when a window opens: sdl.Init is SDL_Init. Linking it would have every headless run
// load some fifty libraries, which more than doubles its memory and its time to start.
#pragma once

#include "runtime/base/error.h"
#include <SDL.h>

// clang-format off
#define SDL_FUNCTIONS(X) \
  X(CreateRGBSurfaceWithFormatFrom) X(FreeSurface) X(SetWindowIcon) \
  X(CloseAudioDevice) X(CreateRenderer) X(CreateTexture) X(CreateWindow) X(Delay) \
  X(DestroyRenderer) X(DestroyWindow) X(GameControllerClose) X(GameControllerFromInstanceID) \
  X(GameControllerGetAxis) X(GameControllerOpen) X(GetCurrentVideoDriver) \
  X(GetDisplayUsableBounds) X(GetError) X(GetKeyName) X(GetPerformanceCounter) \
  X(GetPrefPath) X(GetQueuedAudioSize) X(GetRendererOutputSize) X(GetScancodeName) \
  X(GetWindowSize) X(GetWindowTitle) X(Init) X(InitSubSystem) X(JoystickGetDeviceInstanceID) \
  X(OpenAudioDevice) X(PauseAudioDevice) X(PollEvent) X(QueueAudio) X(Quit) X(RenderClear) \
  X(RenderCopy) X(RenderPresent) X(SetHint) X(SetRenderDrawColor) X(SetWindowFullscreen) \
  X(SetWindowMinimumSize) X(SetWindowTitle) X(StopTextInput) X(UpdateTexture) X(WasInit) X(free) \
  X(getenv) X(DestroyTexture) X(GetClipboardText) X(SetClipboardText) X(StartTextInput) \
  X(DisableScreenSaver) X(EnableScreenSaver) X(EventState) X(GameControllerGetType) X(setenv)
// clang-format on

#define SDL_POINTER(name) __typeof__(SDL_##name) *(name);
extern struct SdlFunctions { SDL_FUNCTIONS(SDL_POINTER) } sdl;

bool sdl_load(Error *error);
