// node scripts/lib/manual/write.mjs FOLDER: the manual and the API reference by TypeDoc, and their index by Pagefind.
import { copyFileSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import * as pagefind from 'pagefind';
import { Application } from 'typedoc';
import { root, ScriptError } from '../shell.mjs';
import { addExamples } from './examples.mjs';
import { addPages } from './pages.mjs';
import { SiteRouter, siteTheme } from './theme.mjs';

/** What would only clutter a search's excerpts. */
const UNSEARCHED = [
  'pre button',
  '.api pre',
  '.kind',
  '.tsd-tag',
  '.tsd-signature',
  '.tsd-sources',
  '.tsd-index-group',
];

/** @returns {Record<string, string>} the name of each entry point, by the file that declares its types */
function entryPoints() {
  const { exports } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));
  const typed = Object.entries(exports).filter(([, { types }]) => types);
  return Object.fromEntries(typed.map(([path, { types }]) => [join(root, types), `carom${path.slice(1)}`]));
}

/** @param {string} out */
async function writePages(out) {
  const entries = entryPoints();
  const app = await Application.bootstrap({
    options: join(root, 'scripts/lib/manual/typedoc.json'),
    entryPoints: Object.keys(entries).map((file) => file.replaceAll('\\', '/')),
  });
  app.converter.on('createDeclaration', (context, reflection) => {
    if (!reflection.parent?.isProject()) return;
    const file = context.getSymbolFromReflection(reflection)?.valueDeclaration?.getSourceFile().fileName;
    reflection.name = entries[join(file ?? '')] ?? reflection.name;
  });
  const project = await app.convert();
  if (!project) throw new ScriptError('TypeDoc could not read the types in dist');
  addExamples(app, project);
  app.renderer.defineRouter('site', SiteRouter);
  app.renderer.defineTheme('site', siteTheme(addPages(app, project)));
  await app.generateDocs(project, out);
  if (app.logger.hasErrors()) throw new ScriptError('TypeDoc could not write the manual');
}

/** @param {string} assets */
async function writeAssets(assets) {
  // The default theme's own, which this one does not load.
  for (const name of ['main.js', 'search.js', 'navigation.js', 'hierarchy.js', 'icons.js', 'style.css']) {
    rmSync(join(assets, name), { force: true });
  }
  copyFileSync(join(root, 'demos/shell/logo.svg'), join(assets, 'logo.svg'));
  await build({
    entryPoints: ['page.ts', 'page.css'].map((name) => join(root, 'demos/manual', name)),
    outdir: assets,
    bundle: true,
    minify: true,
    format: 'esm',
  });
}

/** @param {string} out */
async function writeSearchIndex(out) {
  const check = (/** @type {{ errors: string[] }} */ { errors }) => {
    if (errors.length > 0) throw new ScriptError(`Pagefind could not index the manual: ${errors.join('; ')}`);
  };
  try {
    const made = await pagefind.createIndex({ excludeSelectors: UNSEARCHED });
    check(made);
    check(await made.index.addDirectory({ path: out }));
    check(await made.index.writeFiles({ outputPath: join(out, 'pagefind') }));
  } finally {
    await pagefind.close();
  }
}

const out = join(root, process.argv[2]);
await writePages(out);
await Promise.all([writeAssets(join(out, 'assets')), writeSearchIndex(out)]);
