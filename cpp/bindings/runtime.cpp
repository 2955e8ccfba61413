#include <emscripten/heap.h>
#include <emscripten/stack.h>

#include "bindings/bind.h"
#include "core/memory.h"

// In host.js.
extern "C" void carom_memory_grew();
extern "C" void carom_memory_exhausted(uintptr_t empty_stack);

namespace carom {
namespace {

uintptr_t empty_stack = 0;

void report_growth() {
  static size_t reported = 0;
  const size_t size = emscripten_get_heap_size();
  if (size == reported) return;
  reported = size;
  carom_memory_grew();
}

void report_exhaustion() { carom_memory_exhausted(empty_stack); }

void start() {
  empty_stack = emscripten_stack_get_current();
  set_memory_hooks({.exhausted = report_exhaustion, .allocated = report_growth});
  report_growth();
}

bool uses_simd() {
#ifdef __wasm_simd128__
  return true;
#else
  return false;
#endif
}

const uint8_t* transfer_resize(uint32_t count) {
  transfer_bytes().resize_for_overwrite(count);
  return transfer_bytes().data();
}

void transfer_clear() {
  // Small transfers are frequent, and one large one should not hold its memory for ever.
  constexpr uint32_t kKeptBytes = 1 << 16;
  Array<uint8_t>& bytes = transfer_bytes();
  if (bytes.capacity() > kKeptBytes) bytes.release();
  bytes.clear();
}

uint32_t memory_in_use() { return static_cast<uint32_t>(bytes_in_use()); }
void limit_memory(uint32_t bytes) { set_memory_limit(bytes); }

}  // namespace

Array<uint8_t>& transfer_bytes() {
  static Array<uint8_t> bytes;
  return bytes;
}

EMSCRIPTEN_BINDINGS(runtime) {
  bind<&start>("start");
  bind<&uses_simd>("usesSimd");
  bind<&transfer_resize>("transferResize");
  bind<&transfer_clear>("transferClear");
  bind<&memory_in_use>("memoryInUse");
  bind<&limit_memory>("limitMemory");
}

}  // namespace carom
