import { parseArgs } from 'node:util';
import { checkWhole, NUMBERS, resolveSettings, type Settings, TEXTS } from './settings.js';

export const HELP = `carom's game server. Each option is also read from the environment: --public-address as CAROM_PUBLIC_ADDRESS.

  --port N                 default 2567; 0 takes a free one
  --host ADDRESS           default 127.0.0.1; 0.0.0.0 or :: opens it to the network
  --redis-url URL          shares rooms with the other processes on this Redis
  --public-address H[:P]   how clients reach this very process; with Redis, default: host and port
  --origins A,B            pages that may use it; default: on loopback only loopback pages, otherwise any
  --proxies N              proxies in front, whose X-Forwarded-For is believed; default 0
  --game FILE              a module whose default export is a matchGame(...) or a defineGame(...)
  --send-rate N            times a second that rooms report to their clients, from 10 to 60; default 30
  --max-rooms N            in this process; default 250
  --max-players N          in a room; default 16
  --max-connections N      from one address; default 64
  --rooms-per-minute N     that one address may make; default 30
  --requests-per-minute N  HTTP requests and connections from one address; default 600
  --stats SECONDS          prints a line of JSON with the load this often; default 0, never

It needs Node 22 and Colyseus. For room scripts, logins and several games, call serve() from carom/server.`;

export interface CommandLine {
  settings: Settings;
  game: string | undefined;
  stats: number;
}

/** Undefined if help was asked for. */
export function readCommandLine(args: string[], environment: NodeJS.ProcessEnv): CommandLine | undefined {
  const flags = [...HELP.matchAll(/^ {2}--([a-z-]+)/gm)].map((match) => match[1]);
  const options = Object.fromEntries(flags.map((flag) => [flag, { type: 'string' } as const]));
  const values: Record<string, unknown> = parseArgs({
    args,
    options: { ...options, help: { type: 'boolean' } },
  }).values;
  if (values.help) return undefined;
  const flagOf = (name: string) => name.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`);
  const text = (name: string) =>
    (values[flagOf(name)] as string | undefined) ||
    environment[`CAROM_${flagOf(name).toUpperCase().replaceAll('-', '_')}`] ||
    undefined;
  // What is no number stays text, for the error to quote.
  const number = (name: string) => (Number.isNaN(Number(text(name))) ? text(name) : Number(text(name)));
  const given = Object.fromEntries([
    ...Object.keys(NUMBERS).map((name) => [name, number(name)]),
    ...TEXTS.map((name) => [name, text(name)]),
    ['origins', text('origins')?.split(',')],
  ]);
  const settings = resolveSettings(given, (name) => `--${flagOf(name)}`);
  return { settings, game: text('game'), stats: checkWhole('--stats', number('stats') ?? 0, 0, 86_400) };
}
