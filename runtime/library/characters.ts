// The library counts code points, as `string(n)` does, and so never cuts one in half.

const HAS_PAIRS = /[\ud800-\udbff]/;

export function countOf(text: string): number {
  return HAS_PAIRS.test(text) ? Array.from(text).length : text.length;
}

export function sliceOf(text: string, start: number, end?: number): string {
  return HAS_PAIRS.test(text) ? Array.from(text).slice(start, end).join('') : text.slice(start, end);
}

export function withoutLeading(text: string, characters: string): string {
  let at = 0;
  for (const character of text) {
    if (!characters.includes(character)) break;
    at += character.length;
  }
  return text.slice(at);
}

export function withoutTrailing(text: string, characters: string): string {
  const all = Array.from(text);
  return all.slice(0, all.findLastIndex((character) => !characters.includes(character)) + 1).join('');
}

/** Whether a text fits a pattern of SQL's `like`. It goes back only to the last `%`, so no pattern makes it slow. */
export function isLike(text: readonly string[], pattern: readonly string[]): boolean {
  let [at, next] = [0, 0];
  let retry: { at: number; next: number } | undefined;
  while (at < text.length) {
    const isEscaped = pattern[next] === '\\' && next + 1 < pattern.length;
    const wanted = pattern[isEscaped ? next + 1 : next];
    if (!isEscaped && wanted === '%') retry = { at, next: ++next };
    else if (wanted === text[at] || (!isEscaped && wanted === '_')) [at, next] = [at + 1, next + (isEscaped ? 2 : 1)];
    else if (retry) [at, next] = [++retry.at, retry.next];
    else return false;
  }
  return pattern.slice(next).every((rest) => rest === '%');
}

export function editDistance(a: readonly string[], b: readonly string[]): number {
  const costs = Array.from(b, (_character, at) => at + 1);
  for (const [row, own] of a.entries()) {
    let [diagonal, left] = [row, row + 1];
    for (const [at, above] of costs.entries()) {
      left = costs[at] = Math.min(above + 1, left + 1, diagonal + (own === b[at] ? 0 : 1));
      diagonal = above;
    }
  }
  return costs.at(-1) ?? a.length;
}
