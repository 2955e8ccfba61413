#include "core/assert.h"

#ifdef CAROM_CHECKED

#include <cstdio>
#include <cstdlib>

namespace carom {

void fail_assertion(const char* condition, const char* file, int line) {
  std::fprintf(stderr, "%s:%d: assertion failed: %s\n", file, line, condition);
  std::abort();
}

}  // namespace carom

#endif
