// Every code sample of the manual, run against the installed tarball.
import { cpSync, existsSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { build, transform } from 'esbuild';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { emptyProject, installTarball, project, run, writeFiles } from './support/installed.js';
import { FINISH, launchChromium, pageWith, serve, visit } from './support/pages.js';
import { apiPages, pages, samplesOf } from './support/samples.js';

const folder = emptyProject();
const apiSamples = apiPages.flatMap(samplesOf);
const samples = [
  ...pages.flatMap(samplesOf).filter(({ file }) => !file),
  ...apiSamples.filter(({ needsPage }) => needsPage),
];
let browser: Awaited<ReturnType<typeof launchChromium>>;
let site: Awaited<ReturnType<typeof serve>>;

beforeAll(async () => {
  [browser, site] = await Promise.all([launchChromium(), serve([folder]), installTarball(folder)]);
  cpSync(join(project, 'tests/docs/files'), folder, { recursive: true });
  // What a user of carom/server installs beside it.
  for (const peer of ['@colyseus', 'express', 'ws']) {
    symlinkSync(join(project, 'node_modules', peer), join(folder, 'node_modules', peer), 'junction');
  }
});

afterAll(async () => {
  await browser?.close();
  site?.close();
  rmSync(folder, { recursive: true });
});

async function runInNode({ name, code, language }) {
  writeFiles(folder, { [`${name}.js`]: (await transform(code, { loader: language })).code });
  return (await run(process.execPath, [`${name}.js`], folder)).split('\n');
}

async function runInPage({ name, code, language }) {
  writeFiles(folder, { [`${name}.html`]: pageWith(`${name}.js`) });
  await build({
    stdin: { contents: code + FINISH, loader: language, resolveDir: folder },
    // For the libraries that a sample shows carom beside.
    nodePaths: [join(project, 'node_modules')],
    bundle: true,
    format: 'esm',
    outfile: join(folder, `${name}.js`),
  });
  return (await visit(browser, `${site.url}/${name}.html`)).printed;
}

describe('a sample runs, and prints what it says', () => {
  test.each(samples.map((sample) => [sample.name, sample] as const))('%s', async (_, sample) => {
    const printed = await (sample.needsPage ? runInPage(sample) : runInNode(sample));
    expect(printed).toEqual(expect.arrayContaining(sample.prints));
  });
});

// They are many and short, so those of one file share a process.
test.each(apiPages)('the examples in %s print what they say', async (page) => {
  const own = samplesOf(page).filter(({ needsPage }) => !needsPage);
  writeFiles(folder, Object.fromEntries(own.map(({ name, code }) => [`${name}.js`, code])));
  const code = [
    `import { setStrict } from 'carom'; setStrict(true);`,
    ...own.map(({ name }) => `console.log('${name}'); await import('./${name}.js');`),
  ].join('\n');
  const printed = await runInNode({ name: page.replace(/\W/g, '-'), code, language: 'js' });
  expect(printed).toEqual([...own.flatMap(({ name, prints }) => [name, ...prints]), '']);
});

test('each function, and each method of a world or an entity, has an example', () => {
  const read = (path: string) => readFileSync(join(project, path), 'utf8');
  const shown = apiPages.flatMap((page) => read(page).match(/(?<=^## .*)[\w.]+/gm));
  const report = read('tests/fixtures/public-api.txt');
  const classes = [...report.matchAll(/^class (World|DiscWorld|Match|Entity)<[\s\S]*?^}/gm)];
  const calls = [
    ...report.match(/(?<=^function )\w+/gm),
    ...classes.flatMap(([body, name]) =>
      body.match(/(?<=^ {4}(static )?)\w+(?=[<(])/gm).map((call) => `${name}.${call}`),
    ),
  ];
  expect(calls).toEqual(expect.arrayContaining(['caromPlugin', 'DiscWorld.castCircle']));
  expect(calls.filter((call) => !shown.includes(call.replace('.constructor', '')))).toEqual([]);
});

test('the tarball holds the manual', () => {
  const missing = [...pages, 'docs/images/speed.svg'].filter(
    (page) => !existsSync(join(folder, 'node_modules/carom', page)),
  );
  expect(missing).toEqual([]);
});

test.each(pages)('every link in %s leads somewhere within the tarball', (page) => {
  const installed = join(folder, 'node_modules/carom');
  const text = readFileSync(join(installed, page), 'utf8').replace(/```[\s\S]*?```|`[^`]*`/g, '');
  const broken = [...text.matchAll(/(?:\]\(|src=")([^)":#]*)(?:#([^)]+))?[)"]/g)].filter(([, file, anchor]) => {
    const target = join(installed, file ? join(dirname(page), file) : page);
    if (!existsSync(target) || !anchor) return !existsSync(target);
    const headings = [...readFileSync(target, 'utf8').matchAll(/^#+ (.*)/gm)].map((match) => match[1].toLowerCase());
    return !headings.some((heading) => heading.replace(/[^\w -]/g, '').replaceAll(' ', '-') === anchor);
  });
  expect(broken.map(([link]) => link)).toEqual([]);
});
