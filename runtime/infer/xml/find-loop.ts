// Which elements of a document are likeliest to be its records.

import { descendantsOf, type ElementShape } from './census.ts';

/** The likeliest first. The others are lists beside it. */
export function loopCandidates(document: ElementShape): ElementShape[] {
  const lists = outermostLists(document).sort((a, b) => weightOf(b) - weightOf(a));
  return lists.length > 0 ? lists : [loneRecord(document)];
}

const hasParts = ({ children, attributes }: ElementShape) => children.size + attributes.size > 0;

function weightOf(shape: ElementShape): number {
  return [shape, ...descendantsOf(shape)].reduce(
    (sum, { count, attributes }) => sum + count * (1 + attributes.size),
    0,
  );
}

/** Plain values that repeat among other fields are a part of a record, and no records themselves. */
function outermostLists(shape: ElementShape): ElementShape[] {
  return [...shape.children.values()].flatMap((child) =>
    child.most > 1 && (hasParts(child) || shape.children.size === 1) ? [child] : outermostLists(child),
  );
}

/** Where nothing repeats: the innermost of the elements that only wrap another. */
function loneRecord(shape: ElementShape): ElementShape {
  const [only, other] = shape.children.values();
  const wraps = only !== undefined && other === undefined && (hasParts(only) || shape.parent === undefined);
  return wraps ? loneRecord(only) : shape;
}
