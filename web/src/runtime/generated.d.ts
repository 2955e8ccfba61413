// The modules that scripts/lib/generated.mjs makes from the compiled core.

declare module 'generated:core-*' {
  export const glue: import('./instantiate.js').Glue;
  export const packed: import('./unpack.js').PackedModule;
}

declare module 'generated:glue' {
  export const glue: import('./instantiate.js').Glue;
}

declare module 'generated:version' {
  export const version: string;
}
