#include "runtime/host/speaker.h"

_Static_assert(SOUND_BACKLOG_LIMIT + SPEAKER_BUFFER < AUDIO_RATE * 50 / 1000,
               "sound must be under 50 ms late");

void speaker_open(Speaker *speaker) {
  if (!SDL_WasInit(SDL_INIT_AUDIO) && SDL_InitSubSystem(SDL_INIT_AUDIO) != 0) return;
  SDL_AudioSpec format = {
      .freq = AUDIO_RATE, .format = AUDIO_S16SYS, .channels = 1, .samples = SPEAKER_BUFFER};
  speaker->device = SDL_OpenAudioDevice(NULL, false, &format, NULL, 0);
  if (speaker->device) SDL_PauseAudioDevice(speaker->device, false);
}

void speaker_handle(Speaker *speaker, const SDL_Event *event) {
  bool added = event->type == SDL_AUDIODEVICEADDED, removed = event->type == SDL_AUDIODEVICEREMOVED;
  if ((!added && !removed) || event->adevice.iscapture) return;
  if (removed && speaker->device && event->adevice.which == speaker->device) {
    SDL_CloseAudioDevice(speaker->device);
    speaker->device = 0;
  }
  if (!speaker->device) speaker_open(speaker);
}

void speaker_play(const Speaker *speaker, Session *session) {
  if (!speaker->device) return;
  size_t backlog = SDL_GetQueuedAudioSize(speaker->device) / sizeof(int16_t);
  size_t count = sound_feed_take(&session->sound, backlog, session->pacer.lateness);
  SDL_QueueAudio(speaker->device, session->sound.output, (Uint32)(count * sizeof(int16_t)));
}
