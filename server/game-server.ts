import { once } from 'node:events';
import { createServer, type IncomingMessage, type Server } from 'node:http';
import { type AddressInfo, isIPv6 } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { LocalDriver, LocalPresence, matchMaker } from '@colyseus/core';
import { WebSocketTransport } from '@colyseus/ws-transport';
import { MAX_PACKET_BYTES } from 'carom/net';
import { Directory, ROOM_TYPE } from './directory.js';
import { Gate, Refusal } from './gate.js';
import { GuardedSocket } from './guarded-socket.js';
import { HostedRoom, type HostedRoomOptions } from './hosted-room.js';
import { House, type HouseOptions } from './house.js';
import type { GameServer } from './options.js';
import { importPeers } from './peers.js';
import type { RedisLink } from './redis.js';
import { answer } from './routes.js';

const REQUEST_TIMEOUT = 10_000;
/** Time for the last words to leave the sockets, and for Redis to hear that the rooms are gone. */
const FAREWELL_TIME = 100;
const UNLISTING_TIMEOUT = 1500;
/** Colyseus puts two bytes in front of each packet. */
const MAX_FRAME_BYTES = MAX_PACKET_BYTES + 2;
const SIGNALS = ['SIGINT', 'SIGTERM'] as const;

let running = false;

export async function startGameServer(options: HouseOptions): Promise<GameServer> {
  if (running) throw new Error('this process runs a game server already: give that one all the games');
  running = true;
  const redis = await openRedis(options.redisUrl).catch((error) => {
    running = false;
    throw error;
  });
  const directory = new Directory(redis);
  const house = new House(options, directory);
  const services = { gate: new Gate(options), directory, house, options };
  const timeouts = {
    requestTimeout: REQUEST_TIMEOUT,
    headersTimeout: REQUEST_TIMEOUT,
    connectionsCheckingInterval: 2000,
  };
  const http = createServer(timeouts, (request, response) => void answer(request, response, services));
  const sockets = new Sockets(http, services.gate);

  let matchmaking = false;
  let stopping: Promise<void> | undefined;
  const shutDown = async () => {
    for (const signal of SIGNALS) process.off(signal, stopAndExit);
    house.closeAll();
    // If Redis is away, the other processes clear this one's rooms once they find it gone.
    const unlisted = matchmaking && matchMaker.gracefullyShutdown().catch(() => {});
    await Promise.all([
      Promise.race([unlisted, sleep(UNLISTING_TIMEOUT, undefined, { ref: false })]),
      sleep(FAREWELL_TIME),
    ]);
    matchMaker.stats.clearAutoPersistInterval();
    sockets.shutdown();
    http.closeAllConnections();
    redis?.close();
    await house.release();
    running = false;
  };
  const stop = () => {
    stopping ??= shutDown();
    return stopping;
  };
  const stopAndExit = () => void stop().then(() => process.exit(0));

  try {
    for (const plan of options.rooms ?? []) house.check(plan);
    await once(http.listen(options.port, options.host), 'listening');
    const { host } = options;
    const address = `${isIPv6(host) ? `[${host}]` : host}:${(http.address() as AddressInfo).port}`;
    const publicAddress = options.publicAddress ?? (redis && address);
    const [presence, driver] = redis ? [redis, redis.driver] : [new LocalPresence(), new LocalDriver()];
    await matchMaker.setup(presence, driver, publicAddress, () => directory.leastLoaded());
    matchmaking = true;
    matchMaker.defineRoomType(ROOM_TYPE, HostedRoom, { house, directory } as HostedRoomOptions);
    await matchMaker.accept();
    if (redis) redis.onReturn = () => relist(house);
    for (const plan of options.rooms ?? []) await house.open(plan);
    if (options.signals ?? true) for (const signal of SIGNALS) process.on(signal, stopAndExit);
    return {
      url: `http://${address}`,
      bans: house.bans,
      get rooms() {
        return house.ticker.rooms.filter((room) => !room.closed);
      },
      get load() {
        return house.ticker.load;
      },
      open: (plan) => house.open(plan),
      stop,
    };
  } catch (error) {
    await stop();
    throw error;
  }
}

/** Its packages are loaded only here, so that one process can do without them. */
async function openRedis(url: string | undefined): Promise<RedisLink | undefined> {
  if (!url) return undefined;
  const packages = '@colyseus/redis-presence@0.17 @colyseus/redis-driver@0.17';
  const redis = new (await importPeers(import('./redis.js'), packages)).RedisLink(url);
  try {
    await redis.connected();
    return redis;
  } catch (error) {
    redis.close();
    throw error;
  }
}

function relist(house: House): void {
  void matchMaker.stats.persist(true);
  for (const { id } of house.ticker.rooms) (matchMaker.getLocalRoomById(id) as HostedRoom | undefined)?.relist();
}

/** Colyseus's WebSockets, behind the gate. */
class Sockets extends WebSocketTransport {
  constructor(http: Server, gate: Gate) {
    const verifyClient = ({ req }: { req: IncomingMessage }, done: (ok: boolean, status?: number) => void) => {
      try {
        gate.checkOrigin(req);
        gate.countRequest(req);
        const isSeat = /^\/[\w-]{1,32}\/[\w-]{1,32}\?sessionId=[\w-]{1,32}$/.test(req.url ?? '');
        if (!isSeat) throw new Refusal(404, 'there is no such seat');
        gate.countConnection(req);
      } catch (error) {
        done(false, error instanceof Refusal ? error.status : 500);
        return;
      }
      done(true);
    };
    // Colyseus's own pings are off: carom's packets carry pings, and a silent client times out.
    super({ server: http, verifyClient, WebSocket: GuardedSocket, maxPayload: MAX_FRAME_BYTES, pingInterval: 0 });
    this.wss.prependListener('connection', (socket: GuardedSocket, request: IncomingMessage) => {
      socket.address = gate.addressOf(request);
    });
  }

  override shutdown(): void {
    for (const socket of this.wss.clients) socket.terminate();
    super.shutdown();
  }
}
