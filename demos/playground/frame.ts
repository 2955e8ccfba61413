export type ToFrame =
  | { type: 'run'; code: string; modules: Record<string, string>; entryPoints: Record<string, string> }
  | { type: 'module'; file: string; text: string }
  | { type: 'ratio'; ratio: number }
  | { type: 'key'; event: 'keydown' | 'keyup'; key: string };

export type FromFrame =
  | { type: 'log' | 'warn' | 'error'; text: string; line?: number }
  | { type: 'module'; file: string }
  | { type: 'started' };

/** Runs inside the frame, which gets it as text: it can use nothing from outside its own body. */
export function frameScript(importUrl: (url: string) => Promise<unknown>): void {
  const MOST_LINES = 200;
  const send = (message: FromFrame) => parent.postMessage(message, '*');
  const urlOf = (text: string) => URL.createObjectURL(new Blob([text], { type: 'text/javascript' }));
  const addScript = (properties: Partial<HTMLScriptElement>) =>
    document.head.append(Object.assign(document.createElement('script'), properties));
  let program = '';
  let lines = 0;
  let errors = 0;

  function describe(value: unknown): string {
    if (typeof value !== 'object' || value === null || value instanceof Error) return String(value);
    try {
      return JSON.stringify(value);
    } catch {
      return Object.prototype.toString.call(value);
    }
  }

  function fail(error: unknown, line?: number): void {
    const inStack = error instanceof Error ? error.stack?.split(`${program}:`)[1] : undefined;
    print({ type: 'error', text: describe(error), line: inStack ? Number.parseInt(inStack, 10) : line });
  }

  // A program that prints in every frame must not flood the page.
  function print(message: FromFrame): void {
    const count = message.type === 'error' ? ++errors : ++lines;
    if (count < MOST_LINES) send(message);
    else if (count === MOST_LINES) send({ type: 'warn', text: 'There is more, which is not shown.' });
  }

  for (const type of ['log', 'warn', 'error'] as const) {
    const own = console[type];
    console[type] = (...values: unknown[]) => {
      own(...values);
      print({ type, text: values.map(describe).join(' ') });
    };
  }
  addEventListener('error', (event) => {
    event.preventDefault();
    fail(event.error ?? event.message, event.filename === program ? event.lineno : undefined);
  });
  addEventListener('unhandledrejection', (event) => {
    event.preventDefault();
    fail(event.reason);
  });
  // Or the page around the frame would scroll.
  addEventListener(
    'keydown',
    (event) => /^(Arrow| )/.test(event.key) && event.target === document.body && event.preventDefault(),
  );

  const waiting = new Map<string, (text: string) => void>();
  const imported = new Map<string, Promise<unknown>>();
  function importLate(file: string): Promise<unknown> | undefined {
    if (!imported.has(file)) {
      imported.set(file, new Promise<string>((resolve) => waiting.set(file, resolve)).then(urlOf).then(importUrl));
      send({ type: 'module', file });
    }
    return imported.get(file);
  }
  Object.assign(globalThis, { importLate, reportStart: () => send({ type: 'started' }) });

  function run({ code, modules, entryPoints }: Extract<ToFrame, { type: 'run' }>): void {
    const imports = Object.fromEntries(Object.entries(modules).map(([file, text]) => [file, urlOf(text)]));
    for (const [name, file] of Object.entries(entryPoints)) if (imports[file]) imports[name] = imports[file];
    addScript({ type: 'importmap', text: JSON.stringify({ imports }) });
    program = urlOf(code);
    // As a script, a syntax error comes with its line, which a rejected import() lacks.
    addScript({ type: 'module', text: `import '${program}'; reportStart();` });
  }

  addEventListener('message', ({ data, source }: MessageEvent<ToFrame>) => {
    if (source !== parent) return;
    if (data.type === 'run') run(data);
    else if (data.type === 'module') waiting.get(data.file)?.(data.text);
    else if (data.type === 'ratio') Object.assign(globalThis, { devicePixelRatio: data.ratio });
    else document.body.dispatchEvent(new KeyboardEvent(data.event, { key: data.key, bubbles: true }));
  });
}
