type Area = 'localStorage' | 'sessionStorage';

// A browser may refuse storage altogether. The room then only forgets a name, or a seat across a reload.

export function recall(area: Area, key: string): string | undefined {
  try {
    return window[area].getItem(`carom ${key}`) ?? undefined;
  } catch {
    return undefined;
  }
}

export function remember(area: Area, key: string, value: string | undefined): void {
  try {
    if (value === undefined) window[area].removeItem(`carom ${key}`);
    else window[area].setItem(`carom ${key}`, value);
  } catch {}
}
