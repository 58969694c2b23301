// Finds where a document keeps its records.

import { EACH, formatJsonPath, type JsonPathStep } from '../../../model/values/json-path.ts';
import type { Taken } from '../../files/take-bytes.ts';
import { Shape } from '../../json/shape.ts';
import { NEEDS_MORE, SyntaxFault } from '../../json/syntax.ts';
import { TextWindow } from '../../json/text-window.ts';

interface Candidate {
  readonly steps: readonly JsonPathStep[];
  readonly shape: Shape;
}

/** The likeliest first. None if the outermost values are the records, or lists of them. */
export function recordPaths(head: Taken): string[] {
  const root = new Shape();
  const window = new TextWindow(head);
  try {
    while (window.findValue()) root.observe(window);
  } catch (error) {
    // The reader tells of a fault, with its place.
    if (error !== NEEDS_MORE && !(error instanceof SyntaxFault)) throw error;
  }
  if (root.objects !== 1 || root.count !== 1) return [];
  return candidates(root, [])
    .filter(
      ({ shape, steps }) => steps.at(-1) === EACH || (shape.items?.objects ?? 0) > 0 || shape.bytes * 2 > root.bytes,
    )
    .sort((a, b) => b.shape.bytes - a.shape.bytes)
    .map(({ steps }) => formatJsonPath(steps).replace(/\[\*\]$/, steps.length > 1 ? '.*' : '*'));
}

function candidates(shape: Shape, steps: readonly JsonPathStep[]): Candidate[] {
  if (shape.lists > 0) return [{ steps, shape }];
  if (isKeyedById(shape)) return [{ steps: [...steps, EACH], shape }];
  return [...shape.members].flatMap(([key, member]) => candidates(member, [...steps, key]));
}

/** Its members are all objects, and much alike. */
function isKeyedById({ members }: Shape): boolean {
  const values = [...members.values()].filter(({ count }) => count > 0);
  if (values.length < 2 || values.some(({ objects }) => objects === 0)) return false;
  const keys = values.flatMap((value) => [...value.members.keys()]);
  return keys.length > 0 && new Set(keys).size <= keys.length * 0.6;
}
