import type { IncomingMessage, ServerResponse } from 'node:http';
import { ErrorCode, matchMaker } from '@colyseus/core';
import { type Directory, listingOf, ROOM_TYPE } from './directory.js';
import { type Gate, Refusal } from './gate.js';
import type { House, HouseOptions } from './house.js';
import type { ServerRoom } from './options.js';

const OWN_PATHS = /^\/(rooms|health|matchmake)([/?]|$)/;
const MAX_BODY_BYTES = 1024;
/** If Redis goes away in the middle of a request, matchmaking waits for it to come back; the client should not. */
const ANSWER_TIMEOUT = 8000;

export interface Services {
  gate: Gate;
  directory: Directory;
  house: House;
  options: HouseOptions;
}

/** The HTTP side. It stands in for Colyseus's router, which reads bodies of any size and passes on any options. */
export async function answer(request: IncomingMessage, response: ServerResponse, services: Services): Promise<void> {
  let timer: NodeJS.Timeout | undefined;
  try {
    const { pages } = services.options;
    if (pages && !OWN_PATHS.test(request.url ?? '')) {
      await pages(request, response);
      return;
    }
    services.gate.checkOrigin(request);
    allowOrigin(request, response);
    services.gate.countRequest(request);
    const timeout = new Promise((_, reject) => {
      timer = setTimeout(() => reject(new Refusal(503, 'matchmaking is not answering')), ANSWER_TIMEOUT);
    });
    reply(response, 200, await Promise.race([route(request, services), timeout]));
  } catch (error) {
    const { status, message } = asRefusal(error);
    if (response.headersSent) return void response.destroy();
    // The rest of a refused body is never read.
    if (!request.complete) response.setHeader('Connection', 'close');
    reply(response, status, { code: status, error: message });
  } finally {
    clearTimeout(timer);
  }
}

async function route(request: IncomingMessage, services: Services): Promise<unknown> {
  const { directory, house } = services;
  const call = `${request.method} ${request.url?.split('?')[0]}`;
  if (request.method === 'OPTIONS') return {};
  if (matchMaker.state !== matchMaker.MatchMakerState.READY)
    throw new Refusal(503, 'the server is starting or stopping');
  if (call === 'GET /rooms') return directory.list();
  if (call === 'GET /health') {
    if (!directory.available) throw new Refusal(503, 'Redis is away');
    const { rooms, players } = house.ticker.load;
    return { rooms, players };
  }
  if (call === `POST /matchmake/create/${ROOM_TYPE}`) return createRoom(request, services);
  const [, isLookUp, roomId] = /^(?:(GET \/rooms)|POST \/matchmake\/joinById)\/([\w-]{1,32})$/.exec(call) ?? [];
  if (roomId === undefined) throw new Refusal(404, 'there is no such route');
  if (!isLookUp) await readBody(request);
  const room = await directory.find(roomId);
  if (!room) throw new Refusal(404, 'there is no such room');
  return isLookUp ? listingOf(room) : matchMaker.reserveSeatFor(room, {});
}

async function createRoom(request: IncomingMessage, { gate, directory, house, options }: Services): Promise<unknown> {
  const { name, unlisted, game, password, maxPlayers } = await readBody(request);
  if (options.playerRooms === false) throw new Refusal(403, 'players cannot make rooms on this server');
  const plan = { name: typeof name === 'string' ? name : '', unlisted: unlisted === true, game, password, maxPlayers };
  try {
    house.check(plan as ServerRoom);
  } catch (error) {
    throw new Refusal(400, (error as Error).message);
  }
  directory.checkAvailable();
  gate.countRoom(request);
  // The seat is reserved apart, or Colyseus would keep the plan, with its password, beside it.
  return matchMaker.reserveSeatFor(await matchMaker.createRoom(ROOM_TYPE, { plan }), {});
}

async function readBody(request: IncomingMessage): Promise<Record<string, unknown>> {
  const length = Number(request.headers['content-length'] ?? (request.headers['transfer-encoding'] ? Number.NaN : 0));
  if (!(length <= MAX_BODY_BYTES))
    throw new Refusal(413, `a body must state its length, of at most ${MAX_BODY_BYTES} bytes`);
  try {
    return { ...JSON.parse(Buffer.concat(await request.toArray()).toString() || '{}') };
  } catch {
    throw new Refusal(400, 'the body is not JSON');
  }
}

function asRefusal(error: unknown): Refusal {
  if (error instanceof Refusal) return error;
  const { code, message = '' } = error as { code?: number; message?: string };
  if (/is (locked|already full)|server is full/.test(message)) {
    return new Refusal(503, message.includes('server') ? 'the server is full' : 'the room is full');
  }
  if (code === ErrorCode.MATCHMAKE_INVALID_ROOM_ID || /is not available/.test(message)) {
    return new Refusal(404, 'there is no such room');
  }
  if (message === "the room's script failed") return new Refusal(500, message);
  console.error('A request failed:', error);
  return new Refusal(500, 'the request failed');
}

function allowOrigin({ headers }: IncomingMessage, response: ServerResponse): void {
  response.setHeader('Vary', 'Origin');
  if (headers.origin === undefined) return;
  response.setHeader('Access-Control-Allow-Origin', headers.origin);
  // The Colyseus client asks for this on every request. The server has no cookies.
  response.setHeader('Access-Control-Allow-Credentials', 'true');
  response.setHeader('Access-Control-Allow-Headers', 'Content-Type');
  response.setHeader('Access-Control-Max-Age', '7200');
}

function reply(response: ServerResponse, status: number, body: unknown): void {
  const headers = {
    'Content-Type': 'application/json',
    'Cache-Control': 'no-store',
    'X-Content-Type-Options': 'nosniff',
  };
  response.writeHead(status, headers).end(JSON.stringify(body));
}
