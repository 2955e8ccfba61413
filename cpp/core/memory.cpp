#include "core/memory.h"

#include <cstdint>
#include <cstdlib>
#include <cstring>

namespace carom {
namespace {

constexpr size_t kAlignment = 16;

thread_local MemoryHooks memory_hooks;
// Below zero on a thread that has freed what another allocated.
thread_local ptrdiff_t used_bytes = 0;
thread_local size_t limit_bytes = kNoMemoryLimit;

}  // namespace

void set_memory_hooks(MemoryHooks hooks) { memory_hooks = hooks; }

void out_of_memory() {
  if (memory_hooks.exhausted != nullptr) memory_hooks.exhausted();
#ifdef __cpp_exceptions
  throw std::bad_alloc();
#else
  __builtin_trap();
#endif
}

bool can_allocate(size_t bytes) { return bytes <= limit_bytes && bytes_in_use() <= limit_bytes - bytes; }

void* allocate(size_t bytes) {
  if (!can_allocate(bytes)) out_of_memory();
  void* block = std::aligned_alloc(kAlignment, (bytes + kAlignment - 1) / kAlignment * kAlignment);
  if (memory_hooks.allocated != nullptr) memory_hooks.allocated();
  if (block == nullptr) out_of_memory();
  used_bytes += static_cast<ptrdiff_t>(bytes);
  return std::memset(block, 0, bytes);
}

void release(void* block, size_t bytes) {
  used_bytes -= static_cast<ptrdiff_t>(bytes);
  std::free(block);
}

void keep_headroom(size_t bytes) {
  // Volatile, or the compiler drops both calls.
  void* volatile block = can_allocate(bytes) ? std::malloc(bytes) : nullptr;
  std::free(block);
  if (memory_hooks.allocated != nullptr) memory_hooks.allocated();
}

size_t bytes_in_use() { return used_bytes > 0 ? used_bytes : 0; }

void set_memory_limit(size_t bytes) { limit_bytes = bytes; }

}  // namespace carom
