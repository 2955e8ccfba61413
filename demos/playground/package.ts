// The built package as text. A sandboxed frame has no origin, so a static host would refuse its imports.
import { exports } from '../../package.json';

const files = import.meta.glob<string>(['../../dist/*.js', '../../dist/chunks/*.js'], {
  query: '?raw',
  import: 'default',
});
const STATIC_IMPORT = /(\bfrom\s*|\bimport\s*)["'](\.\.?\/[\w./-]+\.js)["']/g;
const LATE_IMPORT = /\bimport\(\s*["'`](\.\.?\/[\w./-]+\.js)["'`]\s*\)/g;

/** The file of each name that a program may import. */
export const entryPoints: Record<string, string> = Object.fromEntries(
  Object.entries(exports).flatMap(([name, target]) => {
    const file = typeof target === 'string' ? target : target.default;
    return `../.${file}` in files ? [[`carom${name.slice(1)}`, file.slice('./'.length)]] : [];
  }),
);

/** A file such as `dist/index.js`, with its relative imports, which a blob cannot make, turned into names. */
export async function moduleText(file: string): Promise<{ text: string; imports: string[] }> {
  const load = files[`../../${file}`];
  if (!load) throw new Error(`The package has no file ${file}`);
  const resolve = (path: string) => new URL(path, `file:///${file}`).pathname.slice(1);
  const imports: string[] = [];
  const text = (await load())
    .replace(STATIC_IMPORT, (_, keyword: string, path: string) => {
      imports.push(resolve(path));
      return `${keyword}"${resolve(path)}"`;
    })
    .replace(LATE_IMPORT, (_, path: string) => `importLate("${resolve(path)}")`);
  return { text, imports };
}

/** The files of the entry points that a program names, and all that they import at once. */
export async function modulesFor(code: string): Promise<Record<string, string>> {
  const modules: Record<string, string> = {};
  const add = async (file: string): Promise<void> => {
    if (file in modules) return;
    modules[file] = '';
    const { text, imports } = await moduleText(file);
    modules[file] = text;
    await Promise.all(imports.map(add));
  };
  const named = Object.entries(entryPoints).filter(([name]) => code.includes(name));
  await Promise.all(named.map(([, file]) => add(file)));
  return modules;
}
