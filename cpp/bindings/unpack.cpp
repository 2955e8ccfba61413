// A module of its own, which turns the text of scripts/lib/pack.mjs back into a core. JavaScript that runs only once
// takes several times as long over it.
#include <emscripten/em_macros.h>

#include <cstdint>

namespace {

constexpr uint32_t kMostBytes = 1 << 20;
constexpr uint32_t kMostEntries = 1 << 14;
constexpr uint32_t kStreams = 9;
constexpr uint32_t kLastDigits = 64;
constexpr uint32_t kLeadingDigits = 16;
constexpr char kSeparator = '!';

// The text, and once that is read, the module.
uint8_t bytes[kMostBytes];
uint32_t numbers[kMostBytes];
// Where each stream starts, then each entry of the dictionary, and where the last ends.
const uint32_t* starts[kStreams + kMostEntries + 1];

void read_text() {
  uint32_t* out = numbers;
  const uint32_t** start = starts;
  uint32_t high = 0;
  for (const uint8_t* at = bytes; *at != 0; ++at) {
    const uint32_t digit = *at - '(' - int{*at > '<'} - int{*at > '\\'} - int{*at > '`'};
    if (digit < kLastDigits) {
      *out++ = high * kLastDigits + digit;
      high = 0;
    } else if (*at == kSeparator) {
      *++start = out;
    } else {
      high = high * kLeadingDigits + digit - kLastDigits + 1;
    }
  }
  *++start = out;
}

}  // namespace

extern "C" EMSCRIPTEN_KEEPALIVE uint8_t* buffer() { return bytes; }

extern "C" EMSCRIPTEN_KEEPALIVE void unpack(uint32_t size) {
  read_text();
  const uint32_t* phrase = numbers;
  for (uint8_t* out = bytes; out < bytes + size;) {
    const uint32_t* const* entry = starts + kStreams + *phrase++;
    for (const uint32_t *step = entry[0], *end = entry[1]; step < end; step += 2) {
      for (uint32_t head = *step++; head > 0; --head) *out++ = *step++;
      const uint32_t*& operand = starts[step[0]];
      for (uint32_t left = step[1]; left > 0; left -= int{*operand++ < 128}) *out++ = *operand;
    }
  }
}
