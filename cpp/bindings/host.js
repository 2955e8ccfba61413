// An Emscripten library, with the only two calls from the core to JavaScript.
addToLibrary({
  carom_memory_grew: () => Module.onGrowth(wasmMemory.buffer),

  // The exception passes through every frame of the core, and none of them gives its stack back.
  carom_memory_exhausted__deps: ['$stackRestore'],
  carom_memory_exhausted: (emptyStack) => {
    stackRestore(emptyStack);
    Module.onExhausted();
  },
});
