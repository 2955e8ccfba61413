import { Session } from 'node:inspector/promises';

const SHOWN = 18;

/** Prints the functions in which the timed frames spent most of their time. */
export async function profiled<Result>(work: () => Promise<Result>): Promise<Result> {
  const session = new Session();
  session.connect();
  await session.post('Profiler.enable');
  await session.post('Profiler.setSamplingInterval', { interval: 200 });
  await session.post('Profiler.start');
  const result = await work();
  const { profile } = await session.post('Profiler.stop');

  const nodes = new Map(profile.nodes.map((node) => [node.id, node]));
  const hits = new Map<string, number>();
  const visit = (id: number, timed: boolean) => {
    const { callFrame, hitCount = 0, children = [] } = nodes.get(id);
    const name = callFrame.functionName || `(line ${callFrame.lineNumber + 1} of ${callFrame.url.split('/').at(-1)})`;
    const counts = timed || name === 'medianFrame' || name === 'timeFrames';
    if (counts) hits.set(name, (hits.get(name) ?? 0) + hitCount);
    for (const child of children) visit(child, counts);
  };
  visit(profile.nodes[0].id, false);
  const total = [...hits.values()].reduce((sum, count) => sum + count, 0);
  for (const [name, count] of [...hits].sort((a, b) => b[1] - a[1]).slice(0, SHOWN)) {
    console.error(`${((100 * count) / total).toFixed(1).padStart(7)}%  ${name.slice(0, 110)}`);
  }
  return result;
}
