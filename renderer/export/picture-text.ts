// SVG neither clips nor wraps a text, so that is done beforehand.

export type Measure = (text: string) => number;

/** XML has no way to write control characters or half a surrogate pair. */
export function drawable(text: string): string {
  return text.toWellFormed().replace(/[\p{Cc}\uFFFE\uFFFF]/gu, ' ');
}

export function clipped(text: string, width: number, measure: Measure): string {
  const whole = drawable(text);
  return measure(whole) <= width ? whole : `${fitting(whole, width - measure('…'), measure).trimEnd()}…`;
}

export function wrapped(text: string, width: number, measure: Measure): string[] {
  return text.split(/\r?\n/).flatMap((paragraph) => {
    const lines = [];
    let rest = drawable(paragraph);
    do {
      const most = fitting(rest, width, measure);
      const space = most === rest ? -1 : rest.lastIndexOf(' ', most.length);
      const line = space > 0 ? rest.slice(0, space) : most;
      lines.push(line);
      rest = rest.slice(line.length).trimStart();
    } while (rest !== '');
    return lines;
  });
}

/** The longest start of the text that fits, and at least one character. */
function fitting(text: string, width: number, measure: Measure): string {
  let start = '';
  for (const { segment } of new Intl.Segmenter().segment(text)) {
    if (start !== '' && measure(start + segment) > width) break;
    start += segment;
  }
  return start;
}
