import { ScriptError } from '../../scripts/lib/shell.mjs';
import { balls } from './groups/balls.js';
import { cliffs, rest, scaling } from './groups/cliffs.js';
import { allocation, memory, rollback } from './groups/costs.js';
import { discChanges } from './groups/disc-changes.js';
import { features } from './groups/features.js';
import { games } from './groups/games.js';
import type { Group, Outcome, Row } from './groups/group.js';
import { limits } from './groups/limits.js';
import { matches, others, race } from './groups/race.js';
import { startup } from './groups/startup.js';
import { Lab, type Settings } from './lab.js';
import { writeReport } from './report/write.js';

const groups: Group[] = [
  games,
  features,
  ...race,
  others,
  matches,
  discChanges,
  balls,
  cliffs,
  scaling,
  rest,
  allocation,
  rollback,
  memory,
  startup,
  ...limits,
];

/** A word names a group, the rows of that name in every group, or with a slash the rows of one group. */
function choose(words: string[]): Group[] {
  const names = (group: Group, row: Row) => [group.name, group.family, row.name, `${group.name}/${row.name}`];
  const known = groups.flatMap((group) => group.rows.flatMap((row) => names(group, row)));
  const unknown = words.find((word) => !known.includes(word));
  if (unknown) throw new ScriptError(`There is no group or row named ${unknown}. These exist:\n${list()}`);
  const wanted = (group: Group, row: Row) =>
    words.length === 0 || names(group, row).some((name) => words.includes(name));
  return groups
    .map((group) => ({ ...group, rows: group.rows.filter((row) => wanted(group, row)) }))
    .filter(({ rows }) => rows.length > 0);
}

export function list(): string {
  return groups.map(({ name, rows }) => `${name}: ${[...new Set(rows.map((row) => row.name))].join(' ')}`).join('\n');
}

function print({ columns }: Group, { name, about }: Row, { cells, goal }: Outcome): void {
  const figures = cells.flatMap((cell, i) => (cell === '–' ? [] : `${columns[i]} ${cell}`));
  const verdict = goal ? ` | goal ${goal.text}${goal.by ? `, missed by ${goal.by}` : ''}` : '';
  console.log(
    `${goal ? (goal.met ? 'met   ' : 'MISSED') : '      '} ${name}: ${about}\n         ${figures.join(' | ')}${verdict}`,
  );
}

/** @returns whether every run was right and every goal met */
export async function main(words: string[], settings: Settings): Promise<boolean> {
  // A quick run opens a browser only for a group that was asked for by name.
  const skipped = (group: Group) => settings.quick && group.needsChromium && !words.includes(group.name);
  const chosen = choose(words).filter((group) => !skipped(group));
  if (chosen.length === 0) throw new ScriptError('Those rows need Chromium, which --quick leaves out.');
  const lab = new Lab(settings);
  const [missed, wrong]: string[][] = [[], []];
  try {
    for (const group of chosen) {
      console.log(`\n# ${group.name}`);
      const outcomes: Outcome[] = [];
      for (const row of group.rows) {
        try {
          const outcome = await row.measure(lab);
          print(group, row, outcome);
          outcomes.push(outcome);
          if (outcome.goal?.met === false) missed.push(`${group.name}/${row.name}`);
        } catch (error) {
          console.log(`WRONG  ${row.name}: ${row.about}\n         ${error.message}`);
          wrong.push(`${group.name}/${row.name}`);
        }
      }
      // A table is replaced only as a whole, and never by the figures of a run that went wrong.
      const whole = groups.find(({ name }) => name === group.name).rows.length === outcomes.length;
      if (settings.write && whole) await writeReport(group, outcomes, lab);
      else if (settings.write) console.log(`The table of ${group.name} is left as it was, since it lacks a row.`);
    }
  } finally {
    await lab.close();
  }
  console.log(
    `\n${lab.compared} runs ended on the checksum of an earlier one. ${Math.round(process.uptime())} s in all.`,
  );
  if (wrong.length > 0) console.log(`Wrong: ${[...new Set(wrong)].join(' ')}`);
  if (missed.length > 0) console.log(`Missed: ${[...new Set(missed)].join(' ')}`);
  const passed = wrong.length + missed.length === 0;
  if (passed) console.log('Every goal met.');
  return passed;
}
