import { checkChoice, checkFunction } from './check.js';

type Handler = (event: never) => void;
interface Subscription {
  handler: Handler | null;
  inMask: boolean;
}

/** What a handler's error is handed to, so that the other handlers still run. */
export interface ErrorSink {
  readonly disposed: boolean;
  defer(error: unknown): void;
}

/** The handlers of one simulation or entity. An event type is its index in `types`. */
export class Listeners<Events> {
  /** Bit i is set while anything listens for `types[i]`. */
  mask = 0;
  readonly #types: readonly (keyof Events)[];
  // Lists are replaced, never changed, so a handler may subscribe or stop during delivery.
  readonly #lists: (readonly Subscription[] | undefined)[] = [];

  constructor(types: readonly (keyof Events)[]) {
    this.#types = types;
  }

  /** Calls `maskChanged` now and when the returned function stops the handler. Without `inMask`, the caller asks for the events itself. */
  add<K extends keyof Events>(
    type: K,
    handler: (event: Events[K]) => void,
    maskChanged: () => void,
    inMask = true,
  ): () => void {
    const index = this.#types.indexOf(checkChoice('type', type, this.#types));
    const subscription: Subscription = { handler: checkFunction('handler', handler), inMask };
    const replace = (list: readonly Subscription[]): void => {
      this.#lists[index] = list;
      this.mask = list.some((other) => other.inMask) ? this.mask | (1 << index) : this.mask & ~(1 << index);
      maskChanged();
    };
    replace([...(this.#lists[index] ?? []), subscription]);
    return () => {
      subscription.handler = null;
      replace((this.#lists[index] ?? []).filter((other) => other !== subscription));
    };
  }

  /** `wanted` is asked before each handler, for events that an earlier handler can outdate. */
  emit(index: number, event: Events[keyof Events], sink: ErrorSink, wanted?: () => boolean): void {
    const list = this.#lists[index];
    if (list === undefined) return;
    for (const { handler } of list) {
      if (sink.disposed || wanted?.() === false) return;
      try {
        handler?.(event as never);
      } catch (error) {
        sink.defer(error);
      }
    }
  }
}
