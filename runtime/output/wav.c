#include "runtime/output/wav.h"

#include "runtime/audio/audio.h"
#include "runtime/os/file.h"
#include <stdlib.h>
#include <string.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "WAV files are little-endian");

typedef struct Header {
  char riff[4];
  uint32_t riff_size;
  char wave[4], format[4];
  uint32_t format_size;
  uint16_t encoding, channels;
  uint32_t sample_rate, byte_rate;
  uint16_t sample_size, sample_bits;
  char data[4];
  uint32_t data_size;
} Header;

struct Wav {
  Bytes file;
  uint64_t data_size;
};

// Many readers take the header's sizes as signed. This is nearly seven hours.
#define DATA_LIMIT (INT32_MAX - sizeof(Header))

Wav *wav_begin(void) {
  Wav *wav = or_abort(calloc(1, sizeof *wav));
  text_add_bytes(&wav->file, &(Header){0}, sizeof(Header));
  return wav;
}

void wav_add(Wav *wav, const int16_t *samples) {
  wav->data_size += AUDIO_FRAME_SAMPLES * sizeof *samples;
  if (wav->data_size <= DATA_LIMIT)
    text_add_bytes(&wav->file, samples, AUDIO_FRAME_SAMPLES * sizeof *samples);
}

static bool save(Wav *wav, const char *path, Error *error) {
  if (wav->data_size > DATA_LIMIT)
    return fail_at(error, ERROR_USAGE, path, 0, "cannot write: the run is too long for a WAV file");
  Header header = {.riff = {'R', 'I', 'F', 'F'},
                   .riff_size = (uint32_t)(wav->file.size - offsetof(Header, wave)),
                   .wave = {'W', 'A', 'V', 'E'},
                   .format = {'f', 'm', 't', ' '},
                   .format_size = offsetof(Header, data) - offsetof(Header, encoding),
                   .encoding = 1, // PCM
                   .channels = 1,
                   .sample_rate = AUDIO_RATE,
                   .byte_rate = AUDIO_RATE * sizeof(int16_t),
                   .sample_size = sizeof(int16_t),
                   .sample_bits = 16,
                   .data = {'d', 'a', 't', 'a'},
                   .data_size = (uint32_t)wav->data_size};
  memcpy(wav->file.data, &header, sizeof header);
  return file_write(path, wav->file.data, wav->file.size, error);
}

bool wav_finish(Wav *wav, const char *path, Error *error) {
  bool saved = !path || save(wav, path, error);
  free(wav->file.data);
  free(wav);
  return saved;
}
