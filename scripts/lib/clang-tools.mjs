import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { output, root, run, ScriptError } from './shell.mjs';
import { fromConda } from './sources.mjs';
import { needEmscripten } from './toolchain.mjs';

/** Other versions format and warn differently. */
const VERSION = 14;

/** @type {import('./tools.mjs').Tool} */
export const CLANG_TOOLS = {
  name: `clang-format and clang-tidy ${VERSION}`,
  find: () =>
    ['clang-format', 'clang-tidy'].every((tool) => output(tool, ['--version']).includes(`version ${VERSION}.`)),
  sources: [fromConda(`clang-tools=${VERSION}`)],
};

/**
 * @param {string[]} files
 * @param {boolean} fix
 */
export function format(files, fix) {
  run('clang-format', [...(fix ? ['-i'] : ['--dry-run', '--Werror']), ...files]);
}

/** The bindings are read as native code, with Emscripten's own headers after the system's. */
function bindingFlags() {
  const cache = output('em-config', ['CACHE'], { env: needEmscripten() }).trim();
  const headers = join(cache, 'sysroot', 'include');
  return ['-idirafter', headers, '-Iscripts/lint-headers', '-Wno-unknown-attributes'];
}

/** @param {string[]} files headers are checked through the sources that include them */
export async function tidy(files) {
  const waiting = files.filter((file) => file.endsWith('.cpp'));
  const isBinding = (/** @type {string} */ file) => file.includes('cpp/bindings/');
  const emscripten = waiting.some(isBinding) ? bindingFlags() : [];
  const failed = [];
  const work = async () => {
    for (let file = waiting.pop(); file; file = waiting.pop()) {
      const flags = [
        '-std=c++20',
        '-Icpp',
        '-Icpp/include',
        '-DCAROM_CHECKED',
        '-Itests/cpp',
        '-fno-caret-diagnostics',
        ...(isBinding(file) ? emscripten : []),
      ];
      const [status] = await once(
        spawn('clang-tidy', ['--quiet', file, '--', ...flags], { cwd: root, stdio: 'inherit' }),
        'exit',
      );
      if (status !== 0) failed.push(file);
    }
  };
  await Promise.all(Array.from({ length: availableParallelism() }, work));
  if (failed.length > 0) throw new ScriptError(`clang-tidy found faults in ${failed.join(', ')}`);
}
