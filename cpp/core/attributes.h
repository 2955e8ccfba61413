#pragma once

// For hot loops alone, where a benchmark shows the gain: V8 keeps a short loop in registers and a long one on the
// stack.
#define CAROM_INLINE inline __attribute__((always_inline))
#define CAROM_NOINLINE __attribute__((noinline))
