import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { whileLocked } from './lock.mjs';
import { root } from './shell.mjs';

/**
 * Makes a folder afresh, unless it was last made from the same sources and packages.
 * @param {string} folder from the project's root
 * @param {() => void} make
 * @param {string[]} inputs the files and folders that it is made from
 */
export function unlessCurrent(folder, make, inputs = ['web', 'server']) {
  const within = (/** @type {string} */ input) =>
    readdirSync(join(root, input), { recursive: true, encoding: 'utf8' }).map((name) => join(input, name));
  const sources = inputs.flatMap((input) => (statSync(join(root, input)).isFile() ? input : within(input)));
  const hash = createHash('sha256');
  for (const name of [...sources.sort(), 'tsconfig.json', 'package-lock.json']) {
    if (statSync(join(root, name)).isFile()) hash.update(name).update(readFileSync(join(root, name)));
  }
  const wanted = hash.digest('hex');
  const stamp = join(root, 'build', `${folder.replaceAll('/', '-')}.sources`);
  whileLocked(stamp, () => {
    if (existsSync(join(root, folder)) && existsSync(stamp) && readFileSync(stamp, 'utf8') === wanted) return;
    for (const stale of [stamp, join(root, folder)]) rmSync(stale, { recursive: true, force: true });
    make();
    writeFileSync(stamp, wanted);
  });
}
