/** A module as text: every bundler can carry a string, while few agree on `.wasm` files. */
export interface PackedModule {
  /** Of the module, in bytes. */
  size: number;
  /** Written by scripts/lib/pack.mjs. */
  text: string;
  /** cpp/bindings/unpack.cpp, in base64. */
  unpacker: string;
}

type Unpacker = { memory: WebAssembly.Memory; buffer(): number; unpack(size: number): void };

const codesOf = (text: string) => Uint8Array.from(text, (letter) => letter.charCodeAt(0));

export function unpack({ size, text, unpacker }: PackedModule): Uint8Array<ArrayBuffer> {
  const code = codesOf(atob(unpacker));
  // Browsers compile so small a module at once, which saves two waits for another thread.
  const { memory, buffer, unpack } = new WebAssembly.Instance(new WebAssembly.Module(code)).exports as Unpacker;
  const bytes = new Uint8Array(memory.buffer, buffer());
  // Tests under jsdom may have no TextEncoder.
  bytes.set(globalThis.TextEncoder ? new TextEncoder().encode(text) : codesOf(text));
  unpack(size);
  return bytes.subarray(0, size);
}
