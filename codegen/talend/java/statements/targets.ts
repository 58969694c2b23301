// What a statement assigns to, told from its syntax alone.

import { dottedName, invocationParts } from '../expression.ts';
import { LITERALS } from '../literals.ts';
import { child, descendants, type Syntax } from '../syntax.ts';

export const GLOBAL = 'globalMap.';

function fixedKey(node: Syntax | undefined): string | undefined {
  return node?.kind === 'StringLiteral' ? String(LITERALS[node.kind]?.(node.text).constant) : undefined;
}

/** For a call such as `globalMap.put("key", …)`: the key of its field, and the arguments after the first. */
function keyedCall(node: Syntax, methods: RegExp): { key: string; rest: readonly Syntax[] } | undefined {
  if (node.kind !== 'MethodInvocation') return undefined;
  const { target, name, given } = invocationParts(node);
  const [owner, key] = [target?.text ?? '', fixedKey(given[0])];
  return key !== undefined && methods.test(`${owner}.${name}`)
    ? { key: `${owner}.${key}`, rest: given.slice(1) }
    : undefined;
}

/** `a = b` or `globalMap.put("a", b)`. */
export function plainAssignment(node: Syntax): { key: string; value: Syntax } | undefined {
  const put = keyedCall(node, /^globalMap\.put$/);
  if (put) return put.rest[0] && put.rest.length === 1 ? { key: put.key, value: put.rest[0] } : undefined;
  const key =
    node.kind === 'AssignmentExpression' && child(node, 1).text === '=' ? dottedName(child(node, 0)) : undefined;
  return key === undefined ? undefined : { key, value: child(node, 2) };
}

/** The operand of `=`, `+=`, `++` and their like. */
export function changedBy(node: Syntax): Syntax | undefined {
  if (node.kind === 'UpdateExpression') return node.children.find(({ kind }) => kind !== 'UpdateOp');
  return node.kind === 'AssignmentExpression' ? child(node, 0) : undefined;
}

/** The name of a local or the key of a field, once for each assignment. */
export function assignedIn(nodes: readonly Syntax[]): string[] {
  return nodes.flatMap(descendants).flatMap((node) => {
    const target = changedBy(node);
    return (target ? dottedName(target) : plainAssignment(node)?.key) ?? [];
  });
}

export function readIn(expression: Syntax): string[] {
  return descendants(expression).flatMap((node) => dottedName(node) ?? keyedCall(node, /\.get\w*$/)?.key ?? []);
}
