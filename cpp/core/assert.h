#pragma once

// Input is validated at the boundary in every build. These check the core's own invariants, in test builds only.

namespace carom {

#ifdef CAROM_CHECKED
// For checks too slow or too long for one assertion: `if constexpr (kValidates) validate();`
constexpr bool kValidates = true;
#else
constexpr bool kValidates = false;
#endif

// Prints where and what, and aborts. Defined in checked builds only.
[[noreturn]] void fail_assertion(const char* condition, const char* file, int line);

}  // namespace carom

#ifdef CAROM_CHECKED
#define CAROM_ASSERT(...) ((__VA_ARGS__) ? void() : ::carom::fail_assertion(#__VA_ARGS__, __FILE__, __LINE__))
#else
// Compiled but never run, so what only an assertion reads does not count as unused.
#define CAROM_ASSERT(...) (false && (__VA_ARGS__) ? void() : void())
#endif
