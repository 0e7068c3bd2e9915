#include "runtime/gfx/accents.h"

#include "runtime/base/text.h"

enum { REPLACEMENT_CHARACTER = 0xfffd };

const Accent ACCENTS[] = {
    {0x300, U"AEIOUaeiou", U"ÀÈÌÒÙàèìòù"},
    {0x301, U"AEIOUYaeiouyCcLlNnRrSsZz", U"ÁÉÍÓÚÝáéíóúýĆćĹĺŃńŔŕŚśŹź"},
    {0x302, U"AEIOUaeiouCcGgHhJjSsWwYy", U"ÂÊÎÔÛâêîôûĈĉĜĝĤĥĴĵŜŝŴŵŶŷ"},
    {0x303, U"ANOanoIiUu", U"ÃÑÕãñõĨĩŨũ"},
    {0x304, U"AaEeIiOoUu", U"ĀāĒēĪīŌōŪū"},
    {0x306, U"AaEeGgIiOoUuИиУу", U"ĂăĔĕĞğĬĭŎŏŬŭЙйЎў"},
    {0x307, U"CcEeGgIZz", U"ĊċĖėĠġİŻż"},
    {0x308, U"AEIOUaeiouyYЕеІі", U"ÄËÏÖÜäëïöüÿŸЁёЇї"},
    {0x30a, U"AaUu", U"ÅåŮů"},
    {0x30b, U"OoUu", U"ŐőŰű"},
    {0x30c, U"CcDdEeLlNnRrSsTtZz", U"ČčĎďĚěĽľŇňŘřŠšŤťŽž"},
    {0x326, U"SsTt", U"ȘșȚț"},
    {0x327, U"CcGgKkLlNnRrSsTt", U"ÇçĢģĶķĻļŅņŖŗŞşŢţ"},
    {0x328, U"AaEeIiUu", U"ĄąĘęĮįŲų"},
    {0},
};

static uint32_t take_character(const char **text, const char *end) {
  uint32_t code;
  size_t size = text_decode(*text, (size_t)(end - *text), &code);
  *text += MAX(size, 1);
  return size > 0 ? code : REPLACEMENT_CHARACTER;
}

// 0 if there is no such letter.
static uint32_t compose(uint32_t letter, uint32_t accent_code) {
  const Accent *accent = ACCENTS;
  while (accent->code && accent->code != accent_code) accent++;

  for (size_t i = 0; accent->code && accent->letters[i]; i++)
    if (accent->letters[i] == letter) return accent->composed[i];
  return 0;
}

uint32_t take_composed(const char **text, const char *end) {
  uint32_t code = take_character(text, end);
  const char *after = *text;
  if (after == end || (uint8_t)*after < 0x80) return code;

  uint32_t next = take_character(&after, end);
  uint32_t composed = is_accent(next) ? compose(code, next) : 0;
  if (!composed) return code;
  *text = after;
  return composed;
}
