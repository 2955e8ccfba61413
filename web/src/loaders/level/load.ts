import { CaromError } from '../../runtime/errors.js';
import { describe, fileError } from '../files/faults.js';
import type { Node } from '../files/node.js';
import { displayName, isUrl, resolvePath, tidyPath } from '../files/paths.js';
import { checkSize, defaultReader, listFolder, locate, type Reader } from '../files/readers.js';
import { type FileData, readText } from '../files/text.js';
import type { LevelImage } from './level.js';
import { badArgument, checkOptions, DEFAULT_LIMITS, type LevelLimits, type ParseOptions } from './options.js';

/** A file's text, its path, and what messages call it. */
export interface TextFile {
  readonly text: string;
  readonly path: string;
  readonly name: string;
}

/** The largest size, and the furthest place, in px. It is the edge of a BoxWorld. */
export const MAX_COORDINATE = 4_000_000;

export const MAX_TILE_SIZE = 65_536;
const MAX_PATH = 4096;
const BATCH = 8;

const COUNTED = {
  totalBytes: ['totalBytes', 'bytes of files'],
  files: ['files', 'files'],
  cells: ['cells', 'cells'],
  gridCells: ['cells', 'cells of collision grids'],
  objects: ['objects', 'objects, shapes, layers and tiles'],
  shapeWork: ['shapeWork', 'steps of work on collision shapes'],
} as const;

const noReader: Reader = () => {
  throw new Error('pass `read` to say where other files come from');
};

/** What work is counted against. */
export type Budget = Pick<Load, 'spend'>;

/** One call of a loader: its options, its files, and how much of each limit it has used. */
export class Load {
  readonly limits: LevelLimits;
  /** By path. */
  readonly images = new Map<string, LevelImage>();
  /** Milliseconds spent in the zstd decoder. */
  zstdTime = 0;
  private readonly used = { totalBytes: 0, files: 0, cells: 0, gridCells: 0, objects: 0, shapeWork: 0 };
  /** The maps of a world share their tilesets. */
  private readonly followed = new Map<string, Promise<TextFile>>();
  private read: Reader;
  private rootName = '';

  constructor(readonly options: ParseOptions) {
    checkOptions(options);
    const given = Object.entries(options.limits ?? {}).filter(([, limit]) => limit !== undefined);
    this.limits = { ...DEFAULT_LIMITS, ...Object.fromEntries(given) };
    this.read = options.read ?? noReader;
  }

  /** Counts towards a limit, before the memory or the time is spent. */
  spend(what: keyof typeof COUNTED, amount: number, place?: Node): void {
    this.used[what] += amount;
    if (this.used[what] <= this.limits[COUNTED[what][0]]) return;
    const [limit, unit] = COUNTED[what];
    const reason = `the level needs more than ${this.limits[limit]} ${unit}, which is the limit (limits.${limit})`;
    throw place?.error(reason, 'limit') ?? fileError(this.rootName, 0, reason, 'limit');
  }

  /** Takes the first file from the caller. */
  accept(data: FileData): TextFile {
    const path = this.options.fileName ?? 'level';
    this.rootName = displayName(path);
    return this.decode(data, path);
  }

  /** Reads the first file. */
  async open(source: string | URL): Promise<TextFile> {
    const [path, written] = this.pathFor('the path', source);
    this.read = this.options.read ?? defaultReader(path, this.limits.fileBytes);
    this.rootName = displayName(path);
    return this.fetch(this.read, path, written, (why) =>
      fileError(this.rootName, 0, `the file cannot be read: ${why}`),
    );
  }

  /** Reads the project's file. The caller named it, so it may be anywhere. */
  protected openAnother(source: string | URL): Promise<TextFile> {
    const [path, written] = this.pathFor('project', source);
    const read = this.options.read ?? defaultReader(path, this.limits.fileBytes);
    return this.fetch(read, path, written, (why) => fileError(displayName(path), 0, `the file cannot be read: ${why}`));
  }

  /** The names of the files beside this one, if they can be known. */
  async namesBeside(path: string): Promise<readonly string[] | undefined> {
    const { fileNames, read } = this.options;
    return fileNames?.map((name) => name.replace(/^.*[\\/]/, '')) ?? (read ? undefined : listFolder(path));
  }

  /** The path of the file that an attribute or a field refers to. */
  pathOf(holder: Node, key: string, written = holder.text(key)): string {
    return written.length <= MAX_PATH
      ? resolvePath(holder.path, written)
      : holder.refuse(key, `at most ${MAX_PATH} letters long`);
  }

  /** Reads the file that an attribute or a field refers to. */
  follow(holder: Node, key: string, written = holder.text(key)): Promise<TextFile> {
    const path = this.pathOf(holder, key, written);
    const refuse = (why: string): CaromError =>
      holder.error(`${describe(written)} cannot be read: ${why}`, undefined, key);
    const known = this.followed.get(path);
    const file = known?.then((again) => this.count(again)) ?? this.fetch(this.read, path, written, refuse);
    this.followed.set(path, known ?? file);
    return file;
  }

  /** The path of the picture that an attribute or a field refers to. Pictures are not read. */
  image(holder: Node | undefined, key: string, transparent?: string | null): string | null {
    const written = holder?.text(key, '');
    if (!holder || !written) return null;
    const path = this.pathOf(holder, key);
    this.images.set(path, { ...this.images.get(path), path, written, ...(transparent && { transparent }) });
    return path;
  }

  private pathFor(name: string, source: string | URL): [path: string, written: string] {
    const written = source instanceof URL ? source.href : source;
    if (typeof written !== 'string' || !written || /^\s*[<{]/.test(written)) {
      badArgument(name, written, "a path or a URL; a file's content goes to parseTiled or parseLdtk");
    }
    const given = isUrl(written) ? written : tidyPath(written);
    return [this.options.read ? given : locate(given), written];
  }

  /** A file counts each time that it is parsed. */
  private count(file: TextFile): TextFile {
    this.spend('totalBytes', file.text.length);
    return file;
  }

  private async fetch(
    read: Reader,
    path: string,
    written: string,
    refuse: (why: string) => CaromError,
  ): Promise<TextFile> {
    this.spend('files', 1);
    let data: FileData | Blob | undefined;
    try {
      data = await read(path, written);
      if (data instanceof Blob) {
        checkSize(path, data.size, this.limits.fileBytes);
        data = await data.arrayBuffer();
      }
    } catch (cause) {
      if (cause instanceof CaromError) throw cause;
      throw Object.assign(refuse(cause instanceof Error ? cause.message : String(cause)), { cause });
    }
    if (data == null) throw refuse('it is not among the files given');
    return this.decode(data, path);
  }

  private decode(data: FileData, path: string): TextFile {
    const name = displayName(path);
    const text = readText(data, name, this.limits.fileBytes);
    if (/^\s*<(!doctype html|html)/i.test(text)) {
      throw fileError(name, 1, 'this is a web page, which some servers send for a file that they do not have');
    }
    return this.count({ text, path, name });
  }
}

/** Runs tasks a few at a time, so that their files arrive together. The fault reported is the first in their order. */
export async function inBatches<Item, Result>(
  items: readonly Item[],
  task: (item: Item) => Promise<Result>,
): Promise<Result[]> {
  const results: Result[] = [];
  for (let start = 0; start < items.length; start += BATCH) {
    for (const outcome of await Promise.allSettled(items.slice(start, start + BATCH).map(task))) {
      if (outcome.status === 'rejected') throw outcome.reason;
      results.push(outcome.value);
    }
  }
  return results;
}
