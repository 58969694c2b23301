// Converters sometimes write an expression twice, as for a value and for whether it is null. A counter would show that.

import type { Step } from './step.ts';
import { Unconvertible } from './unconvertible.ts';

const IN_JAVA = /\.\s*(reset)?sequence\s*\(/gi;
const IN_CODE = /\bNumbers\.sequence\(/g;

export function refuseDoubleCounting({ node, conversion: { draft } }: Step): void {
  const own = [...draft.nodes.values(), ...draft.hoisted].filter(({ origin }) => origin === node.name);
  const written = JSON.stringify(own, withoutSecondReject).match(IN_CODE)?.length ?? 0;
  if (written === 0 || written <= (JSON.stringify(node.element).match(IN_JAVA)?.length ?? 0)) return;
  throw new Unconvertible(
    'Its `Numeric.sequence` would count twice here. Put the number into a column or a variable first.',
  );
}

/** A tMap's table that takes both kinds of rejects is two outputs, and no row goes to both. */
function withoutSecondReject(_key: string, part: unknown): unknown {
  return typeof part === 'object' && part !== null && 'sharesPort' in part && 'catches' in part ? undefined : part;
}
