#pragma once

#include <emscripten/bind.h>
#include <emscripten/emscripten.h>

#include <cstdint>
#include <functional>
#include <type_traits>

#include "core/array.h"
#include "core/memory.h"
#include "core/status.h"

// For the calls of every frame, which skip embind's wrapper. JavaScript sees the name with an underscore in front.
#define CAROM_EXPORT extern "C" EMSCRIPTEN_KEEPALIVE

namespace carom {

// Carries bulk data into the core: see web/src/runtime/transfer.ts.
Array<uint8_t>& transfer_bytes();

// Also frees the buffer that all share, so that nothing is held once the last simulation is gone.
template <class Simulation>
void destroy_simulation(Simulation* simulation) {
  destroy(simulation);
  transfer_bytes().release();
}

// How a type crosses: objects as addresses, enums as numbers, and a Status as the address of its reason, or 0.
template <class T>
struct Wire {
  using Type = std::conditional_t<std::is_enum_v<T>, uint32_t, T>;
  static T in(Type value) { return static_cast<T>(value); }
  static Type out(T value) { return static_cast<Type>(value); }
};
template <class T>
struct Wire<T*> {
  using Type = uint32_t;
  static T* in(Type address) { return reinterpret_cast<T*>(uintptr_t{address}); }
  static Type out(T* pointer) { return static_cast<Type>(reinterpret_cast<uintptr_t>(pointer)); }
};
template <class T>
struct Wire<T&> {
  using Type = uint32_t;
  static T& in(Type address) { return *Wire<T*>::in(address); }
  static Type out(T& object) { return Wire<T*>::out(&object); }
};
template <>
struct Wire<Status> {
  using Type = uint32_t;
  static Type out(Status status) { return Wire<const char*>::out(status.reason()); }
};

template <auto Function, class Result, class... Arguments>
struct Invoker {
  static auto call(typename Wire<Arguments>::Type... arguments) {
    if constexpr (std::is_void_v<Result>) {
      std::invoke(Function, Wire<Arguments>::in(arguments)...);
    } else {
      return Wire<Result>::out(std::invoke(Function, Wire<Arguments>::in(arguments)...));
    }
  }
};

template <auto Function, class Result, class... Arguments>
Invoker<Function, Result, Arguments...> invoker_for(Result (*)(Arguments...));
template <auto Function, class Result, class Self, class... Arguments>
Invoker<Function, Result, Self&, Arguments...> invoker_for(Result (Self::*)(Arguments...));
template <auto Function, class Result, class Self, class... Arguments>
Invoker<Function, Result, const Self&, Arguments...> invoker_for(Result (Self::*)(Arguments...) const);

// Binds a function, or a method with its object's address first. Free functions keep embind's class support, the
// larger part of its JavaScript, out of the download.
template <auto Function>
void bind(const char* name) {
  emscripten::function(name, &decltype(invoker_for<Function>(Function))::call);
}

}  // namespace carom
