import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join, sep } from 'node:path';

/**
 * Makes a folder hold these files. None is ever missing or half written, as tests or a server may be running from it.
 * @param {string} folder
 * @param {Map<string, string | Uint8Array>} files by path, with forward slashes
 * @param {string[]} [kept] folders within it that are somebody else's
 */
export function writeFolder(folder, files, kept = []) {
  for (const [name, content] of files) {
    const path = join(folder, name);
    if (existsSync(path) && readFileSync(path).equals(Buffer.from(content))) continue;
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(`${path}.new`, content);
    renameSync(`${path}.new`, path);
  }
  for (const entry of readdirSync(folder, { recursive: true, encoding: 'utf8' })) {
    const parts = entry.split(sep);
    if (kept.includes(parts[0]) || files.has(parts.join('/'))) continue;
    if (statSync(join(folder, entry)).isFile()) rmSync(join(folder, entry));
  }
}

/**
 * @param {import('rolldown').RolldownOutput['output']} output
 * @returns {Map<string, string | Uint8Array>}
 */
export function filesOf(output) {
  return new Map(output.map((file) => [file.fileName, file.type === 'chunk' ? file.code : file.source]));
}
