import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { project } from './installed.js';

export interface Sample {
  /** The page and line, as a file name. */
  name: string;
  code: string;
  language: 'js' | 'ts';
  needsPage: boolean;
  /** From `file=NAME`: it is one file of a larger program, which has a test of its own. */
  file: string | undefined;
  /** What it must print: each `console.log(...); // => text` gives a line. */
  prints: string[];
}

export function samplesOf(page: string): Sample[] {
  const text = readFileSync(join(project, page), 'utf8');
  const blocks = text.matchAll(/^( *)```(js|ts|javascript|typescript|html(?= file=))\b(.*)\n([\s\S]*?)^\1```/gm);
  return [...blocks].map(({ index, 2: language, 3: tags, 4: code }) => ({
    name: `${page.replace(/\W/g, '-')}-${text.slice(0, index).split('\n').length}`,
    code,
    language: language.startsWith('t') ? 'ts' : 'js',
    needsPage: tags.includes('browser'),
    file: /\bfile=(\S+)/.exec(tags)?.[1],
    prints: [...code.matchAll(/\/\/ => (.*)$/gm)].map((match) => match[1]),
  }));
}

const markdownIn = (folder: string) =>
  readdirSync(join(project, folder)).flatMap((name) => (name.endsWith('.md') ? `${folder}/${name}` : []));

export const pages = ['README.md', ...markdownIn('docs')];
/** The examples of the API reference. */
export const apiPages = markdownIn('docs/api');
