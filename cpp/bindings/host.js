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

// Only numbers cross, so embind's other types need not be downloaded.
for (const type of ['std_string', 'std_wstring', 'emval', 'memory_view', 'bigint']) {
  addToLibrary({ [`_embind_register_${type}__deps`]: [], [`_embind_register_${type}`]: () => {} });
}

addToLibrary({
  // Naming a type that was never bound would link printf.
  $getTypeName__deps: [],
  $getTypeName: (type) => `type ${type}`,

  // No name is overloaded, and no value is passed by pointer.
  $exposePublicSymbol__deps: [],
  $exposePublicSymbol: () => {},
  $replacePublicSymbol__deps: [],
  $replacePublicSymbol: (name, value) => {
    Module[name] = value;
  },
  $integerReadValueFromPointer__deps: [],
  $integerReadValueFromPointer: () => {},
  $floatReadValueFromPointer__deps: [],
  $floatReadValueFromPointer: () => {},
});
