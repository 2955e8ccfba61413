import { CaromError } from '../../runtime/errors.js';
import { describe, fileError, isRecord } from './faults.js';
import { displayName, isAbsolute, isUrl, tidyPath } from './paths.js';
import type { FileData } from './text.js';

/**
 * Gives a loader the file at `path`, or undefined if there is none. `path` is already joined to the folder of the file
 * that refers to it; `written` is the reference as that file has it. Both come from the level, so may be anything.
 */
export type Reader = (
  path: string,
  written: string,
) => FileData | Blob | undefined | Promise<FileData | Blob | undefined>;

/** Files in memory: `File`s, as from a drop or an `<input>`, or contents by path. */
export type FileSet = Iterable<File> | Readonly<Record<string, FileData | Blob>>;

/** The little of Node's `fs` that is used, so that pages need neither the module nor its types. */
interface FileSystem {
  promises: {
    stat(path: string | URL): Promise<{ size: number; isFile(): boolean }>;
    readdir(path: string | URL): Promise<string[]>;
    readFile(path: string | URL): Promise<Uint8Array>;
  };
}
interface Host {
  process?: { getBuiltinModule?(name: 'fs'): FileSystem };
  document?: { baseURI: string };
  location?: { href: string };
}

function pageAddress(): string | undefined {
  const host = globalThis as Host;
  return host.document?.baseURI ?? host.location?.href;
}

export function checkSize(path: string, bytes: number, maxBytes: number): void {
  if (bytes > maxBytes)
    throw fileError(displayName(path), 0, `the file has more than ${maxBytes} bytes, which is the limit`, 'limit');
}

async function readFromDisk(disk: FileSystem, path: string, maxBytes: number): Promise<Uint8Array> {
  const target = isUrl(path) ? new URL(path) : path;
  const status = await disk.promises.stat(target);
  // A device or a pipe might never end.
  if (!status.isFile()) throw new Error('it is not an ordinary file');
  checkSize(path, status.size, maxBytes);
  return disk.promises.readFile(target);
}

async function download(url: string, redirect: 'follow' | 'error', maxBytes: number): Promise<Blob> {
  const response = await fetch(url, { redirect });
  const body = response.body?.getReader();
  const parts: Uint8Array<ArrayBuffer>[] = [];
  try {
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    let bytes = 0;
    for (let part = await body?.read(); part?.value; part = await body?.read()) {
      bytes += part.value.length;
      checkSize(url, bytes, maxBytes);
      parts.push(part.value);
    }
  } finally {
    body?.cancel().catch(() => undefined);
  }
  return new Blob(parts);
}

/** The names in a file's folder, if that is on the disk. */
export async function listFolder(file: string): Promise<string[] | undefined> {
  if (isUrl(file) && !/^file:/i.test(file)) return undefined;
  const folder = isUrl(file) ? new URL('.', file) : file.replace(/[^/]*$/, '') || '.';
  return (globalThis as Host).process?.getBuiltinModule?.('fs').promises.readdir(folder);
}

/** The address that the default reader gives a path: in a page or a worker, a URL. */
export function locate(path: string): string {
  const page = pageAddress();
  return page && !isUrl(path) ? new URL(path, page).href : path;
}

/**
 * Reads from the disk or the web. The caller chose `root`, but the level chose the rest, so those stay on its scheme and
 * host, follow no redirect, and on a disk must be relative.
 */
export function defaultReader(root: string, maxBytes: number): Reader {
  const site = (path: string): string => {
    const url = isUrl(path) ? new URL(path) : undefined;
    return url ? `${url.protocol}//${url.host}` : '';
  };
  return (path, written) => {
    const local = !isUrl(path) || /^file:/i.test(path);
    if (path !== root) {
      if (/^(data|blob):/i.test(root)) throw new Error('a data: or blob: URL has no folder; pass `read`');
      if (site(path) !== site(root) || (local && isAbsolute(written))) {
        throw new Error('a level may only name files by a path from its own folder; pass `read` to allow more');
      }
    }
    const disk = local && (globalThis as Host).process?.getBuiltinModule?.('fs');
    if (disk) return readFromDisk(disk, path, maxBytes);
    if (!isUrl(path)) throw new Error('there is no file system here (Node has one from 20.16); pass `read`');
    return download(path, path === root ? 'follow' : 'error', maxBytes);
  };
}

/**
 * A reader of files that are already in hand. Dropped files have lost their folders, so each path gets the file whose own
 * path ends most like it, in any case of letters.
 */
export function readerOf(files: FileSet): Reader {
  if (!isRecord(files) && !Array.isArray(files)) {
    throw new CaromError(
      'bad-argument',
      `files is ${describe(files)}; it must be a list of Files, or contents by path`,
    );
  }
  const named: [string, FileData | Blob][] =
    Symbol.iterator in files
      ? Array.from(files, (file) => [file.webkitRelativePath || file.name, file])
      : Object.entries(files);
  const backwards = (path: string): string[] => tidyPath(path).normalize().toLowerCase().split('/').reverse();
  const known = named.map(([path, content]) => ({ path: tidyPath(path), parts: backwards(path), content }));
  return (path) => {
    const wanted = backwards(path);
    let [best, bestScore] = [undefined as FileData | Blob | undefined, 0];
    for (const file of known) {
      const differs = file.parts.findIndex((part, i) => part !== wanted[i]);
      const score = file.path === path ? Infinity : differs < 0 ? file.parts.length + 0.5 : differs;
      if (score > bestScore) [best, bestScore] = [file.content, score];
    }
    return best;
  };
}
