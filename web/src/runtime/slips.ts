/** How many letters must be added, dropped, changed or swapped to turn one word into the other. */
function editDistance(a: string, b: string, most: number): number {
  if (a === b) return 0;
  if (most === 0) return 1;
  let same = 0;
  while (a[same] === b[same]) same++;
  const after = (i: number, j: number): number => editDistance(a.slice(same + i), b.slice(same + j), most - 1);
  const swapped = a[same] === b[same + 1] && a[same + 1] === b[same];
  return 1 + Math.min(after(1, 0), after(0, 1), swapped ? after(2, 2) : after(1, 1));
}

/** The known word that `word` looks like a slip for. Longer words may be further off. */
export function likelyMeant(word: string, known: readonly string[]): string | undefined {
  if (word.length > 32) return undefined;
  const typed = word.toLowerCase().replace(/[\s_-]/g, '');
  const within = (most: number): string | undefined =>
    known.find((name) => name.length >= 4 * most && editDistance(typed, name.toLowerCase(), most) <= most);
  return within(0) ?? within(1) ?? within(2);
}
