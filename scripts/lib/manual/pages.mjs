// Which pages the manual has, and the order of its menu.
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { basename, extname, join, relative } from 'node:path';
import { DocumentReflection, MinimalSourceFile } from 'typedoc';
import { root } from '../shell.mjs';

/** @typedef {{ title: string, pages: DocumentReflection[] }} MenuGroup */

const SOURCE = /\.([cm]?js|ts|html|css|json)$/;

const read = (/** @type {string} */ path) => readFileSync(path, 'utf8');
const fromRoot = (/** @type {string} */ path) => relative(root, path).replaceAll('\\', '/');

/**
 * The README's table of pages, whose bold rows begin groups. Pages that it leaves out come last.
 * @returns {{ title: string, paths: string[] }[]}
 */
function tableOfPages() {
  const groups = [{ title: '', paths: ['README.md'] }];
  const isNew = (/** @type {string} */ path) => !groups.some(({ paths }) => paths.includes(path));
  const table = read(join(root, 'README.md')).split(/^## Manual/m)[1];
  for (const [, title, path] of table.matchAll(/^\| \*\*(.+?)\*\*|\]\((docs\/[\w-]+\.md)/gm)) {
    if (title) groups.push({ title, paths: [] });
    else if (isNew(path) && existsSync(join(root, path))) groups.at(-1).paths.push(path);
  }
  const all = readdirSync(join(root, 'docs')).flatMap((name) => (name.endsWith('.md') ? `docs/${name}` : []));
  return [...groups, { title: 'More', paths: all.filter(isNew) }].filter(({ paths }) => paths.length > 0);
}

/** @param {string} path of a source file or a folder of them, which the site has no repository to show in */
function listing(path) {
  const fenced = (/** @type {string} */ file) => `\`\`\`\`${extname(file).slice(1)}\n${read(file)}\`\`\`\`\n`;
  if (statSync(path).isFile()) return `# ${fromRoot(path)}\n${fenced(path)}`;
  const names = readdirSync(path).filter((name) => SOURCE.test(name));
  return `# ${fromRoot(path)}\n${names.map((name) => `## ${name}\n${fenced(join(path, name))}`).join('')}`;
}

/** @param {string} path from the root */
function addressOf(path) {
  if (path === 'README.md') return 'manual/index';
  return /^docs\/[^/]+\.md$/.test(path) ? `manual/${basename(path, '.md')}` : `manual/source/${path}`;
}

/**
 * Adds the README, all of docs/*.md, and a page for each source file or folder that they link to.
 * @param {import('typedoc').Application} app
 * @param {import('typedoc').ProjectReflection} project
 * @returns {MenuGroup[]}
 */
export function addPages(app, project) {
  /** @type {Map<string, DocumentReflection>} */
  const pages = new Map();
  const add = (/** @type {string} */ path) => {
    const text = path.endsWith('.md') ? read(path) : listing(path);
    const file = new MinimalSourceFile(text, path.replaceAll('\\', '/'));
    const { content } = app.converter.parseRawComment(file, project.files);
    const address = addressOf(fromRoot(path));
    const heading = /^# (.+)/m.exec(text)?.[1].replaceAll('`', '').trim() ?? basename(path);
    const page = new DocumentReflection(address === 'manual/index' ? 'Overview' : heading, project, content, {
      address,
    });
    project.addChild(page);
    project.registerReflection(page, undefined, file.fileName);
    pages.set(path, page);
    return page;
  };
  const menu = tableOfPages().map(({ title, paths }) => ({ title, pages: paths.map((path) => add(join(root, path))) }));

  // A map's iterator also visits what is added on the way.
  for (const page of pages.values()) {
    for (const [i, part] of page.content.entries()) {
      if (part.kind !== 'relative-link' || part.target === undefined) continue;
      const path = join(project.files.resolvePath(part.target));
      if (!existsSync(path) || !(path.endsWith('.md') || SOURCE.test(path) || statSync(path).isDirectory())) continue;
      const { name } = pages.get(path) ?? add(path);
      // A link that reads as a file's name gets the page's title.
      const before = page.content[i - 1];
      before.text = before.text.replace(/\[[\w-]+\.md\]\($/, () => `[${name}](`);
    }
  }
  return menu;
}
