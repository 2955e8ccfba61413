#pragma once

#include <cstddef>
#include <cstdint>
#include <new>

// The hooks, the count and the limit are each thread's own, so worlds on separate threads share nothing.

namespace carom {

// How the program that embeds the core hears about its memory.
struct MemoryHooks {
  // Must unwind rather than return. Natively the default throws std::bad_alloc.
  void (*exhausted)() = nullptr;
  void (*allocated)() = nullptr;
};
void set_memory_hooks(MemoryHooks hooks);

// A zeroed block on a 16-byte boundary. Never returns on failure, so a caller reserves before it changes anything.
void* allocate(size_t bytes);
void release(void* block, size_t bytes);
[[noreturn]] void out_of_memory();

constexpr size_t kNoMemoryLimit = PTRDIFF_MAX;

// Whether the limit leaves room for so many more bytes.
bool can_allocate(size_t bytes);
// Has the heap grow now, if it would have to for a block of this size.
void keep_headroom(size_t bytes);
size_t bytes_in_use();
void set_memory_limit(size_t bytes);

// T's constructor should not allocate: unwinding to JavaScript runs no destructor.
template <class T>
T* create() {
  return new (allocate(sizeof(T))) T();
}

template <class T>
void destroy(T* object) {
  object->~T();
  release(object, sizeof(T));
}

}  // namespace carom
