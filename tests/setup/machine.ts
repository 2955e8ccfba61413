// A made-up machine: a copy of the scripts, an empty cache, and a PATH that holds only stand-in programs.
import { execFile } from 'node:child_process';
import { chmodSync, cpSync, existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { emptyProject, project, writeFiles } from '../package/support/installed.js';

/** Windows names the variable Path, and its process.env ignores case. */
const AS_WINDOWS = `
  Object.defineProperty(process, 'platform', { value: 'win32' });
  const { PATH, ...rest } = process.env;
  const spelt = (name) => (name === 'PATH' ? 'Path' : name);
  process.env = new Proxy({ ...rest, Path: PATH }, {
    get: (values, name) => values[spelt(name)],
    set: (values, name, value) => Reflect.set(values, spelt(name), value),
  });`;

/** `programs` are the bodies of shell scripts, by name. */
export function machine(programs: Record<string, string>, { windows = false, root = false } = {}) {
  const folder = emptyProject();
  onTestFinished(() => rmSync(folder, { recursive: true }));
  cpSync(join(project, 'scripts'), join(folder, 'scripts'), { recursive: true });
  writeFiles(folder, {
    'package.json': '{ "devDependencies": {} }',
    'package-lock.json': '{ "packages": {} }',
    'as-machine.mjs': `process.getuid = () => ${root ? 0 : 1000};${windows ? AS_WINDOWS : ''}`,
  });
  for (const [name, body] of Object.entries(programs)) {
    writeFiles(folder, { [`bin/${name}`]: `#!/bin/sh\necho "${name} $*" >> "${folder}/calls"\n${body}\n` });
    chmodSync(join(folder, 'bin', name), 0o755);
  }
  const node = (args: string[], more = {}) =>
    new Promise<{ failed: boolean; printed: string }>((resolve) => {
      const env = { PATH: join(folder, 'bin'), CAROM_CACHE: join(folder, 'cache'), ...more };
      execFile(process.execPath, ['--import', './as-machine.mjs', ...args], { cwd: folder, env }, (error, out, err) =>
        resolve({ failed: Boolean(error), printed: err + out }),
      );
    });
  return {
    folder,
    node,
    evaluate: (code: string, more = {}) => node(['--input-type=module', '-e', code], more),
    calls: () =>
      existsSync(join(folder, 'calls')) ? readFileSync(join(folder, 'calls'), 'utf8').trim().split('\n') : [],
  };
}
