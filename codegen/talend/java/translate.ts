import { valueOf } from './expression.ts';
import type { JavaScope } from './scope.ts';
import { parseExpression } from './syntax.ts';
import type { JavaValue } from './values.ts';

/** Throws `Unconvertible` for what it cannot give Java's meaning. It runs nothing. */
export function translate(source: string, scope: JavaScope): JavaValue {
  return valueOf(parseExpression(source), { scope, locals: new Map(), guarded: [] });
}
