import { isIP } from 'node:net';

/** What both the command line and `serve` take. */
export interface ServerSettings {
  /** Default 2567; 0 takes a free one. */
  port?: number;
  /** Default 127.0.0.1; 0.0.0.0 or :: opens it to the network. */
  host?: string;
  /** Shares rooms with the other processes on this Redis. */
  redisUrl?: string;
  /** How clients reach this very process. With Redis, the default is the host and port. */
  publicAddress?: string;
  /** Pages that may use it. Default: on loopback only loopback pages, otherwise any. */
  origins?: readonly string[];
  /** Proxies in front, whose X-Forwarded-For is believed. Default 0. */
  proxies?: number;
  /** Times a second that rooms report to their clients, from 10 to 60. Default 30. */
  sendRate?: number;
  /** In this process. Default 250. */
  maxRooms?: number;
  /** In a room. Default 16. */
  maxPlayers?: number;
  /** From one address. Default 64. */
  maxConnections?: number;
  /** That one address may make. Default 30. */
  roomsPerMinute?: number;
  /** HTTP requests and connections from one address. Default 600. */
  requestsPerMinute?: number;
}

/** @internal Each number's default, least and most. */
export const NUMBERS = {
  port: [2567, 0, 65535],
  proxies: [0, 0, 8],
  sendRate: [30, 10, 60],
  maxRooms: [250, 1, 1e9],
  maxPlayers: [16, 1, 256],
  maxConnections: [64, 1, 1e9],
  roomsPerMinute: [30, 1, 1e9],
  requestsPerMinute: [600, 1, 1e9],
} as const;

/** @internal */
export const TEXTS = ['host', 'redisUrl', 'publicAddress'] as const;

/** @internal */
export type Settings = ServerSettings & Required<Pick<ServerSettings, keyof typeof NUMBERS | 'host'>>;

/** @internal Checks them and fills in the defaults. `spell` gives a setting's name as the user wrote it. */
export function resolveSettings(given: ServerSettings, spell = (name: string) => name): Settings {
  const { host = '127.0.0.1', redisUrl, publicAddress, origins } = given;
  const numbers = Object.entries(NUMBERS).map(([name, [fallback, least, most]]) => [
    name,
    checkWhole(spell(name), given[name as keyof typeof NUMBERS] ?? fallback, least, most),
  ]);
  for (const name of TEXTS)
    if (typeof (given[name] ?? '') !== 'string') throw new Error(`${spell(name)} must be a string`);
  if (origins !== undefined && !(Array.isArray(origins) && origins.every((origin) => typeof origin === 'string'))) {
    throw new Error(`${spell('origins')} must be a list of strings`);
  }
  if (redisUrl && !(/^rediss?:\/\//.test(redisUrl) && URL.canParse(redisUrl))) {
    throw new Error(`${spell('redisUrl')} must begin with redis:// or rediss://, and name a host`);
  }
  if (redisUrl && !publicAddress && ['0.0.0.0', '::'].includes(host)) {
    const advice = `give ${spell('publicAddress')}: clients must reach each process`;
    throw new Error(`with Redis and ${spell('host')} ${host}, ${advice}`);
  }
  const pages = origins?.map((origin) => origin.trim().replace(/\/$/, ''));
  return { ...Object.fromEntries(numbers), host, redisUrl, publicAddress, origins: pages };
}

/** @internal */
export function checkWhole(name: string, value: unknown, least: number, most: number): number {
  if (typeof value === 'number' && Number.isInteger(value) && value >= least && value <= most) return value;
  throw new Error(`${name} must be a whole number from ${least} to ${most}, not ${JSON.stringify(value)}`);
}

/** @internal */
export function isLoopback(host: string): boolean {
  return ['localhost', '::1', '[::1]'].includes(host) || (isIP(host) === 4 && host.startsWith('127.'));
}
