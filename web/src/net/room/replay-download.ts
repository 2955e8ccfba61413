import { Writer } from '../wire/bytes.js';

/** A request for a replay is made again this often until it is answered, since a busy room may turn it down. */
const ASK_AGAIN_STEPS = 180;

interface Transfer {
  promise: Promise<Uint8Array<ArrayBuffer>>;
  resolve(replay: Uint8Array<ArrayBuffer>): void;
  reject(error: Error): void;
  id: number | undefined;
  askedAt: number;
  size: number | undefined;
  received: Writer;
}

/** A client's end of a ReplayDesk: one transfer at a time. */
export class ReplayDownload {
  readonly #ask: (id: number | undefined) => void;
  #transfer: Transfer | undefined;

  constructor(ask: (id: number | undefined) => void) {
    this.#ask = ask;
  }

  begin(tick: number, id: number | undefined): Promise<Uint8Array<ArrayBuffer>> {
    const running = this.#transfer;
    if (running) return running.id === id ? running.promise : running.promise.then(() => this.begin(tick, id));
    const transfer = { id, askedAt: tick, size: undefined, received: new Writer() } as Transfer;
    transfer.promise = new Promise((resolve, reject) => void Object.assign(transfer, { resolve, reject }));
    this.#transfer = transfer;
    this.#ask(id);
    return transfer.promise;
  }

  remind(tick: number): void {
    const transfer = this.#transfer;
    if (!transfer || transfer.size !== undefined || tick - transfer.askedAt <= ASK_AGAIN_STEPS) return;
    transfer.askedAt = tick;
    this.#ask(transfer.id);
  }

  expect(size: number): void {
    if (!this.#transfer) return;
    this.#transfer.size = size;
    this.#transfer.received.clear();
  }

  take(piece: Uint8Array): void {
    const transfer = this.#transfer;
    if (transfer?.size === undefined || transfer.received.raw(piece).length < transfer.size) return;
    this.#transfer = undefined;
    transfer.resolve(transfer.received.copy());
  }

  fail(reason: string): void {
    this.#transfer?.reject(new Error(reason));
    this.#transfer = undefined;
  }
}
