#include "tools/standalone/windows_program.h"

#include "tools/standalone/icon.h"
#include <string.h>

// Where the fields are: in the file, in the PE header, in a section's header, in a directory of
// resources and in a bitmap.
enum { PE_HEADER = 0x3c };
enum { SECTION_COUNT = 6, OPTIONAL_SIZE = 20, OPTIONAL_HEADER = 24, CHECKSUM = 88, SUBSYSTEM = 92 };
enum { SECTION_ADDRESS = 12, SECTION_OFFSET = 20, SECTION_SIZE = 40 };
enum { ENTRY_COUNT = 14, FIRST_ENTRY = 16, ENTRY_SIZE = 8 };
enum { BITMAP_WIDTH = 4, BITMAP_PIXELS = 40 };

enum { SUBSYSTEM_WINDOWED = 2, RESOURCE_ICON = 3, RESOURCE_VERSION = 16 };
enum { TITLE_ROOM = 63 }; // of UTF-16 units, as in dusk8.rc

typedef struct Program {
  Bytes bytes;
  bool is_damaged;
  size_t resources;          // their section's place in the file
  uint32_t resource_address; // and in memory
} Program;

// NULL if the range is not all in the file.
static uint8_t *range_at(Program *program, size_t at, size_t size) {
  program->is_damaged |= at > program->bytes.size || size > program->bytes.size - at;
  return program->is_damaged ? NULL : (uint8_t *)program->bytes.data + at;
}

static uint32_t read_number(Program *program, size_t at, size_t size) {
  const uint8_t *bytes = range_at(program, at, size);
  uint32_t number = 0;
  while (bytes && size-- > 0) number = number << 8 | bytes[size];
  return number;
}

static void write_number(Program *program, size_t at, size_t size, uint32_t number) {
  uint8_t *bytes = range_at(program, at, size);
  for (size_t i = 0; bytes && i < size; i++) bytes[i] = (uint8_t)(number >> 8 * i);
}

static void find_resources(Program *program, size_t header) {
  size_t section = header + OPTIONAL_HEADER + read_number(program, header + OPTIONAL_SIZE, 2);
  for (uint32_t left = read_number(program, header + SECTION_COUNT, 2); left > 0; left--) {
    const uint8_t *name = range_at(program, section, SECTION_SIZE);
    if (name && memcmp(name, ".rsrc", sizeof ".rsrc") == 0) {
      program->resources = read_number(program, section + SECTION_OFFSET, 4);
      program->resource_address = read_number(program, section + SECTION_ADDRESS, 4);
      return;
    }
    section += SECTION_SIZE;
  }
  program->is_damaged = true;
}

// What an entry leads to: a directory, or a resource's place and size.
static size_t follow_entry(Program *program, size_t entry) {
  return program->resources + (read_number(program, entry + 4, 4) & 0x7fffffff);
}

// 0 if there is no entry with this number.
static size_t find_entry(Program *program, size_t directory, uint32_t number) {
  size_t entry = directory + FIRST_ENTRY;
  for (uint32_t left = read_number(program, directory + ENTRY_COUNT, 2); left > 0; left--) {
    if (read_number(program, entry, 4) == number) return follow_entry(program, entry);
    entry += ENTRY_SIZE;
  }
  return 0;
}

// The directories are by type, by number and by language. Returns its place in the file; or 0.
static size_t find_resource(Program *program, uint32_t type, uint32_t number, size_t *size) {
  size_t numbers = find_entry(program, program->resources, type);
  size_t languages = numbers ? find_entry(program, numbers, number) : 0;
  if (!languages) return 0;

  size_t leaf = follow_entry(program, languages + FIRST_ENTRY);
  *size = read_number(program, leaf + 4, 4);
  size_t at = program->resources + (read_number(program, leaf, 4) - program->resource_address);
  return range_at(program, at, *size) ? at : 0;
}

// A bitmap's rows run upwards, and its colours are blue first.
static void paint_bitmap(Program *program, size_t bitmap, const Icon *icon) {
  Icon scaled;
  size_t side = read_number(program, bitmap + BITMAP_WIDTH, 4);
  program->is_damaged |= side > ICON_SIZE;
  uint8_t *to = range_at(program, bitmap + BITMAP_PIXELS, side * side * 4);
  if (!to) return;

  icon_scale(icon->rgba, ICON_SIZE, scaled.rgba, side);
  for (size_t i = 0; i < side * side; i++) {
    const uint8_t *from = scaled.rgba + 4 * ((side - 1 - i / side) * side + i % side);
    memcpy(to + 4 * i, (uint8_t[]){from[2], from[1], from[0], from[3]}, 4);
  }
}

// Fills `units` with as much of the text as fits, and returns their count.
static size_t to_utf16(const char *text, uint16_t units[static TITLE_ROOM]) {
  size_t count = 0;
  uint32_t code;
  for (size_t size; (size = text_decode(text, strlen(text), &code)) > 0; text += size) {
    bool is_pair = code > 0xffff;
    if (count + is_pair >= TITLE_ROOM) break;

    if (is_pair) units[count++] = (uint16_t)(0xd800 + ((code - 0x10000) >> 10));
    units[count++] = (uint16_t)(is_pair ? 0xdc00 + (code & 0x3ff) : code);
  }
  return count;
}

// The places for the title are those that start with "dusk8 ".
static void write_title(Program *program, size_t version, size_t size, const char *title) {
  static const char PLACE[] = {'d', 0, 'u', 0, 's', 0, 'k', 0, '8', 0, ' ', 0};
  uint16_t units[TITLE_ROOM];
  size_t count = to_utf16(title, units);
  for (size_t at = version; at + sizeof units <= version + size; at += 2) {
    if (memcmp(program->bytes.data + at, PLACE, sizeof PLACE) != 0) continue;
    for (size_t i = 0; i < TITLE_ROOM; i++, at += 2)
      write_number(program, at, 2, i < count ? units[i] : 0);
  }
}

bool is_windows_program(Bytes program) {
  return text_starts_with(program.data, "MZ");
}

bool windows_program_dress(Bytes bytes, const char *title, const Icon *icon) {
  Program program = {bytes};
  size_t header = read_number(&program, PE_HEADER, 4), size = 0;
  write_number(&program, header + SUBSYSTEM, 2, SUBSYSTEM_WINDOWED);
  write_number(&program, header + CHECKSUM, 4, 0); // which means that there is none
  find_resources(&program, header);

  size_t bitmap;
  for (uint32_t number = 1; (bitmap = find_resource(&program, RESOURCE_ICON, number, &size));
       number++)
    paint_bitmap(&program, bitmap, icon);
  size_t version = find_resource(&program, RESOURCE_VERSION, 1, &size);
  if (version) write_title(&program, version, size, title);
  return version && !program.is_damaged;
}
