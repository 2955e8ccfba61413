import type { Demo } from './demo.js';
import { el, messageOf } from './dom.js';
import { button } from './widgets.js';

export interface FileOptions {
  /** The button's text. */
  label: string;
  /** Shown over the stage while files are dragged over the page. */
  hint: string;
  /** Extensions for the file dialog, as in `.hbs,.json`. */
  accept: string;
  multiple?: boolean;
  /** With this, dropped folders are searched for files, and a second button with this text picks a folder. */
  folderLabel?: string;
  /** What this throws is shown to the visitor. */
  open: (files: [File, ...File[]]) => Promise<void> | void;
}

const MOST_FILES = 4096;

/** The files in and under what was dropped, each named by its path. */
async function filesUnder(entries: FileSystemEntry[]): Promise<File[]> {
  const files: File[] = [];
  for (const entry of entries) {
    if (entry.name.startsWith('.') || entry.name === 'node_modules') continue;
    if (entry.isFile) {
      const file = await new Promise<File>((...settle) => (entry as FileSystemFileEntry).file(...settle));
      files.push(new File([file], entry.fullPath.slice(1)));
      continue;
    }
    // A reader gives a folder's entries in batches, and then an empty one.
    const reader = (entry as FileSystemDirectoryEntry).createReader();
    const next = () => new Promise<FileSystemEntry[]>((...settle) => reader.readEntries(...settle));
    for (let batch = await next(); batch.length > 0; batch = await next()) {
      if (entries.push(...batch) > MOST_FILES) throw new Error(`That folder holds more than ${MOST_FILES} files.`);
    }
  }
  return files;
}

/** Takes files that are dropped anywhere on the page, and returns a button that picks them. */
export function fileOpener(demo: Demo, options: FileOptions): HTMLElement {
  let drops = 0;
  async function open(list: Iterable<File> | Promise<File[]>): Promise<void> {
    const drop = ++drops;
    try {
      const [first, ...rest] = await list;
      // A large folder may still have been searched when the next drop came.
      if (!first || drop !== drops) return;
      await options.open([first, ...rest]);
      demo.sheet.close();
    } catch (error) {
      demo.toast(messageOf(error), 'error');
    }
  }

  const veil = el('div.drop', { hidden: true }, options.hint);
  demo.stage.append(veil);
  addEventListener('dragover', (event) => {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    veil.hidden = false;
  });
  addEventListener('dragleave', (event) => {
    if (!event.relatedTarget) veil.hidden = true;
  });
  addEventListener('drop', (event) => {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    veil.hidden = true;
    const entries = [...event.dataTransfer.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
    const hasFolder = options.folderLabel && entries.some((entry) => entry.isDirectory);
    void open(hasFolder ? filesUnder(entries) : [...event.dataTransfer.files]);
  });

  function picker(label: string, properties: Partial<HTMLInputElement>): HTMLElement[] {
    const input = el('input', { type: 'file', hidden: true, ...properties });
    input.onchange = () => {
      void open([...(input.files ?? [])]);
      input.value = '';
      demo.focus();
    };
    return [button(label, () => input.click()), input];
  }
  const { label, accept, multiple = false, folderLabel } = options;
  const folder = folderLabel ? picker(folderLabel, { webkitdirectory: true }) : [];
  return el('span.row', {}, ...picker(label, { accept, multiple }), ...folder);
}
