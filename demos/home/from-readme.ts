import { readFileSync } from 'node:fs';
import MarkdownIt from 'markdown-it';
import type { Plugin } from 'vite';

const markdown = new MarkdownIt();

function section(readme: string, title: string): string | undefined {
  const text = readme
    .split(/^## /m)
    .find((part) => part.startsWith(title))
    ?.slice(title.length);
  // The home page has the chart in place of this table, and of the line that leads to it.
  const shown = title === 'Speed' ? text?.replace(/^.*:\s+(\|.*\s+)+/m, '') : text;
  return shown && markdown.render(shown.replace(/\]\(docs\/([\w-]+)\.md/g, '](./manual/$1.html'));
}

function size(readme: string): string | undefined {
  const cell = /^\| download, gzipped \| (.+?) \|/m.exec(readme)?.[1];
  return cell && markdown.renderInline(cell);
}

/** Fills `<!-- readme: TITLE -->` with that section of the README, so that each figure is written in one place. */
export function fromReadme(path: string): Plugin {
  return {
    name: 'from-readme',
    transformIndexHtml: (html) =>
      html.replace(/<!-- readme: (.+?) -->/g, (_, name: string) => {
        const readme = readFileSync(path, 'utf8');
        const found = name === 'size' ? size(readme) : section(readme, name);
        if (!found) throw new Error(`The home page shows the README's "${name}", which is not there`);
        return found;
      }),
  };
}
