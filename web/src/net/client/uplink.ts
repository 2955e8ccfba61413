import { CaromError } from '../../runtime/errors.js';
import { isRecord, isWhole, toJson } from '../values.js';
import { malformed, type Reader, Writer } from '../wire/bytes.js';
import { Channel, type ChannelOptions } from '../wire/channel.js';
import { type Hello, ToServer, type Welcome } from '../wire/messages.js';
import { checkTransport, type Transport } from '../wire/transport.js';

/** The longest message that a client accepts, which bounds a game's snapshot. */
const MAX_SNAPSHOT_BYTES = 64 * 1024 * 1024;

const scratch = new Writer();

/** The client's end of one connection. */
export class Uplink {
  readonly channel: Channel;
  welcome: Welcome | undefined;
  #lastInputTick = 0;

  constructor(
    transport: Transport,
    hello: Hello,
    options: Pick<ChannelOptions, 'clock' | 'traffic' | 'timeout' | 'onPong' | 'afterNews'>,
  ) {
    checkTransport(transport);
    const pacing = { pingInterval: transport.reliable ? 500 : 250, repeatInterval: 15 };
    this.channel = new Channel(transport, { ...options, ...pacing, maxMessageBytes: MAX_SNAPSHOT_BYTES });
    this.sendJson(ToServer.hello, hello);
  }

  readWelcome(body: Reader): Welcome {
    const welcome = body.json();
    if (this.welcome || !isRecord(welcome)) throw malformed('a welcome must be an object, and come once');
    const { player, token, maxInputLead, maxMessageBytes, reconnectTime } = welcome;
    const limited = isWhole(maxInputLead, 1) && isWhole(maxMessageBytes) && isWhole(reconnectTime);
    if (!isWhole(player, 1) || typeof token !== 'string' || !limited) throw malformed('a welcome lacks a field');
    this.welcome = { player, token, maxInputLead, maxMessageBytes, reconnectTime };
    return this.welcome;
  }

  /** Returns the tick that the server will read, since ticks on the wire never go back. */
  sendInput(tick: number, input: number): number {
    const later = Math.max(0, tick - this.#lastInputTick);
    this.#lastInputTick += later;
    this.channel.write(ToServer.input, scratch.clear().uint(later).uint(input).view());
    return this.#lastInputTick;
  }

  askForSnapshot(tick: number, since: number): void {
    this.channel.write(ToServer.resync, scratch.clear().uint(tick).uint(since).view());
  }

  /** Throws rather than send what the server would hang up on. */
  sendJson(kind: number, value: unknown): void {
    const body = new Writer().text(toJson(value)).view();
    const limit = this.welcome?.maxMessageBytes ?? Number.POSITIVE_INFINITY;
    if (body.length > limit) throw new CaromError('limit', `a message has ${body.length} bytes; the limit is ${limit}`);
    this.channel.write(kind, body);
  }
}
