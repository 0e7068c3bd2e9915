#include "runtime/host/speaker.h"

_Static_assert(SOUND_BACKLOG_LIMIT + SPEAKER_BUFFER < AUDIO_RATE * 50 / 1000,
               "sound must be under 50 ms late");

void speaker_open(Speaker *speaker) {
  if (!sdl.WasInit(SDL_INIT_AUDIO) && sdl.InitSubSystem(SDL_INIT_AUDIO) != 0) return;
  SDL_AudioSpec format = {
      .freq = AUDIO_RATE, .format = AUDIO_S16SYS, .channels = 1, .samples = SPEAKER_BUFFER};
  speaker->device = sdl.OpenAudioDevice(NULL, false, &format, NULL, 0);
  if (speaker->device) sdl.PauseAudioDevice(speaker->device, false);
}

void speaker_handle(Speaker *speaker, const SDL_Event *event) {
  bool added = event->type == SDL_AUDIODEVICEADDED, removed = event->type == SDL_AUDIODEVICEREMOVED;
  if ((!added && !removed) || event->adevice.iscapture) return;
  if (removed && speaker->device && event->adevice.which == speaker->device) {
    sdl.CloseAudioDevice(speaker->device);
    speaker->device = 0;
  }
  if (!speaker->device) speaker_open(speaker);
}

void speaker_play(const Speaker *speaker, Session *session) {
  if (!speaker->device) return;
  size_t backlog = sdl.GetQueuedAudioSize(speaker->device) / sizeof(int16_t);
  size_t count = sound_feed_take(&session->sound, backlog, session->pacer.lateness);
  sdl.QueueAudio(speaker->device, session->sound.output, (Uint32)(count * sizeof(int16_t)));
}
