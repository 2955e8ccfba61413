// A module of its own, which turns the text of scripts/lib/pack.mjs back into a core. JavaScript that runs only once
// takes several times as long over it.
#include <emscripten/em_macros.h>

#include <cstdint>

namespace {

constexpr uint32_t kMostBytes = 1 << 20;
constexpr uint32_t kMostEntries = 1 << 14;
constexpr uint32_t kMostStreams = 16;
constexpr uint32_t kLastDigits = 64;
constexpr uint32_t kLeadingDigits = 16;
constexpr char kSeparator = '!';

// The text, and once that is read, the module.
uint8_t bytes[kMostBytes];
uint32_t numbers[kMostBytes];
const uint32_t* streams[kMostStreams];
const uint32_t* entries[kMostEntries];

// The dictionary is the last stream.
void read_text() {
  uint32_t* out = numbers;
  const uint32_t** stream = streams;
  uint32_t high = 0;
  for (const uint8_t* at = bytes; *at != 0; ++at) {
    const uint32_t digit = *at - '(' - int{*at > '<'} - int{*at > '\\'} - int{*at > '`'};
    if (digit < kLastDigits) {
      *out++ = high * kLastDigits + digit;
      high = 0;
    } else if (*at == kSeparator) {
      *++stream = out;
    } else {
      high = high * kLeadingDigits + digit - kLastDigits + 1;
    }
  }
  const uint32_t** entry = entries;
  for (const uint32_t* at = *stream; at < out; at += *at + 3) *entry++ = at;
}

}  // namespace

extern "C" EMSCRIPTEN_KEEPALIVE uint8_t* buffer() { return bytes; }

extern "C" EMSCRIPTEN_KEEPALIVE void unpack(uint32_t size) {
  read_text();
  const uint32_t* phrase = numbers;
  for (uint8_t* out = bytes; out < bytes + size;) {
    const uint32_t* entry = entries[*phrase++];
    for (uint32_t head = *entry++; head > 0; --head) *out++ = *entry++;
    const uint32_t*& operand = streams[entry[0]];
    for (uint32_t left = entry[1]; left > 0; left -= int{*operand++ < 128}) *out++ = *operand;
  }
}
