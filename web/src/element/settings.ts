import { parseStadium, type Stadium } from '../index.js';
import { checkChoice, describe, refuse } from '../runtime/check.js';
import { CaromError } from '../runtime/errors.js';
import { stadiums } from './stadiums/index.js';

export const ATTRIBUTES = ['stadium', 'team-size', 'humans', 'bots', 'score-limit', 'time-limit', 'sound'];
const REACTIONS = { sleepy: 16, steady: 7, sharp: 1 };

export interface Settings {
  stadium: Stadium;
  teamSize: number;
  humans: number;
  reaction: number;
  scoreLimit: number;
  timeLimit: number;
  sound: boolean;
}

export async function readSettings(element: Element, signal: AbortSignal): Promise<Settings> {
  function whole(name: string, usual: number, least: number, most: number): number {
    const text = element.getAttribute(name)?.trim() ?? String(usual);
    const value = /^\d+$/.test(text) ? Number(text) : Number.NaN;
    return value >= least && value <= most ? value : refuse(name, `a whole number from ${least} to ${most}`, text);
  }
  const skills = Object.keys(REACTIONS) as (keyof typeof REACTIONS)[];
  return {
    teamSize: whole('team-size', 2, 1, 11),
    humans: whole('humans', 1, 0, 2),
    reaction: REACTIONS[checkChoice('bots', element.getAttribute('bots') ?? 'steady', skills)],
    scoreLimit: whole('score-limit', 3, 0, 99),
    timeLimit: whole('time-limit', 3, 0, 99),
    sound: element.hasAttribute('sound'),
    stadium: await loadStadium(element.getAttribute('stadium') || stadiums[0].id, signal),
  };
}

async function loadStadium(name: string, signal: AbortSignal): Promise<Stadium> {
  const builtIn = stadiums.find(({ id }) => id === name.toLowerCase());
  if (builtIn) return parseStadium(builtIn.source);
  const response = await fetch(name, { signal }).catch(() => null);
  if (!response?.ok) {
    const cause = response ? `HTTP ${response.status}` : 'no answer';
    throw new CaromError('bad-file', `The stadium ${describe(name)} could not be fetched: ${cause}`);
  }
  return parseStadium(new Uint8Array(await response.arrayBuffer()), { fileName: name });
}
