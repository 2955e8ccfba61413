/**
 * For the rare path of a getter or setter. V8 inlines only about 900 bytes of bytecode into a game's whole loop, and
 * charges a function for all that was ever inlined into it, however seldom that runs. It never inlines through a proxy.
 */
export function outOfLine<Call extends (...parameters: never[]) => unknown>(call: Call): Call {
  return new Proxy(call, {});
}
