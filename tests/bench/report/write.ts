import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { cpus, type as system, totalmem } from 'node:os';
import { join } from 'node:path';
import { root, ScriptError } from '../../../scripts/lib/shell.mjs';
import type { Group, Outcome } from '../groups/group.js';
import type { Lab } from '../lab.js';
import { chart } from './chart.js';

const PAGE = join(root, 'docs/performance.md');

function table({ columns, rows }: Group, outcomes: Outcome[]): string {
  const line = (cells: string[]) => `| ${cells.join(' | ')} |`;
  // A figure stays on one line with its unit.
  const unbroken = (cell: string) => cell.replace(/(\d) (?=[a-zµ]{1,2}\b)/gi, '$1\u00a0');
  const body = outcomes.map(({ cells }, i) => line([rows[i].about, ...cells.map(unbroken)]));
  return [line(['', ...columns]), line(['---', ...columns.map(() => '--:')]), ...body].join('\n');
}

function replaceBlock(name: string, content: string): void {
  const page = readFileSync(PAGE, 'utf8');
  const opening = `<!-- bench:${name} -->`;
  const start = page.indexOf(opening);
  const end = page.indexOf('<!-- /bench -->', start);
  if (start < 0 || end < 0) throw new ScriptError(`docs/performance.md has no block that starts with ${opening}`);
  writeFileSync(PAGE, `${page.slice(0, start)}${opening}\n${content}\n${page.slice(end)}`);
}

async function hardware(lab: Lab): Promise<string> {
  const machine = `${cpus()[0].model.trim()}, ${cpus().length} logical cores, ${Math.round(totalmem() / 2 ** 30)} GiB`;
  const hosts = `Node ${process.versions.node}, Chromium ${(await lab.chromium).version}`;
  return `${machine}, ${system()} ${process.arch}; ${hosts}; seed ${lab.settings.seed}.`;
}

/** Rewrites a group's table in docs/performance.md, and the chart if its figures are that group's. */
export async function writeReport(group: Group, outcomes: Outcome[], lab: Lab): Promise<void> {
  replaceBlock(group.name, table(group, outcomes));
  replaceBlock('hardware', await hardware(lab));
  const panels = outcomes.flatMap(({ panel }) => panel ?? []);
  if (panels.length === 0) return;
  mkdirSync(join(root, 'docs/images'), { recursive: true });
  writeFileSync(
    join(root, 'docs/images/speed.svg'),
    chart(panels, `Node ${Number.parseInt(process.versions.node, 10)}`),
  );
}
