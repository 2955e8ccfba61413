const PREFIX = '#code=';
/** In characters. It also bounds what a link can unpack to. */
const LONGEST = 16_000;

const through = (bytes: BlobPart, stream: CompressionStream | DecompressionStream) =>
  new Response(new Blob([bytes]).stream().pipeThrough(stream));

export const holdsCode = (fragment: string): boolean => fragment.startsWith(PREFIX);

/** The end of an address that holds a program. A browser sends it to no server. */
export async function fragmentFor(code: string): Promise<string> {
  const bytes = new Uint8Array(await through(code, new CompressionStream('deflate')).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''));
  if (base64.length > LONGEST) throw new Error('This program is too long for a link.');
  return PREFIX + base64.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
}

export async function codeIn(fragment: string): Promise<string> {
  const base64 = fragment.slice(PREFIX.length).replaceAll('-', '+').replaceAll('_', '/');
  if (base64.length > LONGEST) throw new Error('This link is too long to open.');
  try {
    const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
    return await through(bytes, new DecompressionStream('deflate')).text();
  } catch (cause) {
    throw new Error('This link is damaged or cut short, so its code cannot be read.', { cause });
  }
}
