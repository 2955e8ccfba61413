import { progress, run } from '../shell.mjs';
import { unlessCurrent } from '../unless-current.mjs';

/** Vite's public folder, which it serves and copies into a build. */
export const MANUAL_FOLDER = 'build/public';

const SOURCES = [
  'README.md',
  'package.json',
  'dist/types',
  'docs',
  'demos/manual',
  'demos/shell',
  'scripts/lib/manual',
];

/** Writes the manual, the API reference and their search index. It needs the package's types. */
export function writeManual() {
  const write = () => {
    progress('Writing the manual and the API reference');
    // In a process of its own, as it needs packages that this one may only just have installed.
    run(process.execPath, ['scripts/lib/manual/write.mjs', MANUAL_FOLDER], { stdio: 'inherit' });
  };
  unlessCurrent(MANUAL_FOLDER, write, SOURCES);
}
