import type { Conversion } from '../conversion.ts';
import { nodesOf } from '../draft.ts';

export function convertTriggers({ source, draft }: Conversion): void {
  for (const connection of source.connections) {
    const [from, to] = [nodesOf(draft, connection.source).at(-1), nodesOf(draft, connection.target)[0]];
    if (from && to && /_OK$/.test(connection.connector)) draft.triggers.push({ from, on: 'ok', to });
  }
}
