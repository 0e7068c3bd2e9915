#include "runtime/output/wav.h"

#include "runtime/audio/audio.h"
#include "runtime/os/file.h"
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

// Many readers take the header's sizes as signed. This is nearly seven hours.
enum { SIZE_LIMIT = INT32_MAX };

Bytes wav_begin(void) {
  return bytes_copy(&(Header){0}, sizeof(Header));
}

void wav_add(Bytes *wav, const int16_t *samples) {
  if (wav->size <= SIZE_LIMIT) text_add_bytes(wav, samples, AUDIO_FRAME_SAMPLES * sizeof *samples);
}

bool wav_write(const char *path, Bytes wav, Error *error) {
  if (wav.size > SIZE_LIMIT)
    return fail_at(error, ERROR_USAGE, path, 0, "cannot write: the run is too long for a WAV file");
  Header header = {.riff = {'R', 'I', 'F', 'F'},
                   .riff_size = (uint32_t)(wav.size - offsetof(Header, wave)),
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
                   .data_size = (uint32_t)(wav.size - sizeof(Header))};
  memcpy(wav.data, &header, sizeof header);
  return file_write(path, wav.data, wav.size, error);
}
