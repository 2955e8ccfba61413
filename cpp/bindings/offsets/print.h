#pragma once

// Each program in this folder prints web/src/worlds/NAME/offsets.ts: see scripts/lib/offsets.mjs.

#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <initializer_list>

namespace carom::offsets {

// JavaScript indexes typed arrays, so it counts in their items.
enum Unit : size_t { kBytes = 1, kWords = 4, kDoubles = 8 };

struct Member {
  template <class Number>
  Member(const char* name, Number value) : name(name), value(static_cast<int64_t>(value)) {}

  const char* name;
  int64_t value;
};

inline long long count_in(Unit unit, Member member) {
  const auto size = static_cast<int64_t>(unit);
  if (member.value % size != 0) {
    std::fprintf(stderr, "%s is no multiple of %zu bytes\n", member.name, static_cast<size_t>(unit));
    std::exit(1);
  }
  return member.value / size;
}

// Sizes in that unit, or with kBytes any numbers as they are.
inline void print_constants(Unit unit, std::initializer_list<Member> members) {
  std::printf("\n");
  for (const Member& member : members) std::printf("export const %s = %lld;\n", member.name, count_in(unit, member));
}

// Offsets in that unit, or with kBytes the values of a C++ enum.
inline void print_enum(const char* name, Unit unit, std::initializer_list<Member> members) {
  std::printf("\nexport enum %s {\n", name);
  for (const Member& member : members) std::printf("  %s = %lld,\n", member.name, count_in(unit, member));
  std::printf("}\n");
}

}  // namespace carom::offsets
