import type { ts } from 'ts-morph';
import type { RuntimeName } from '../../../components-lib/emitter.ts';
import type { CodePart } from '../../../components-lib/expression.ts';

export type Code = readonly CodePart[];

export function joined(pieces: readonly Code[], separator: string): Code {
  return pieces.flatMap((piece, at) => (at === 0 ? piece : [separator, ...piece]));
}

/** A call of a runtime function, or of a function in one of its namespaces. */
export function runtimeCall(callee: RuntimeName | readonly [RuntimeName, string], ...args: Code[]): Code {
  const head: Code = typeof callee === 'string' ? [{ runtime: callee }] : [{ runtime: callee[0] }, `.${callee[1]}`];
  return [...head, '(', ...joined(args, ', '), ')'];
}

export function exactCall(name: string, ...args: Code[]): Code {
  return runtimeCall(['exact', name], ...args);
}

/** The node's own text, with each child replaced. */
export function copy(node: ts.Node, replace: (child: ts.Node) => Code): Code {
  const children: ts.Node[] = [];
  node.forEachChild((child) => void children.push(child));
  return copyRange(node.getSourceFile(), [node.getStart(), node.getEnd()], children, replace);
}

/** A stretch of a file's text, with the given nodes in it replaced. */
export function copyRange(
  { text }: ts.SourceFile,
  [start, end]: readonly [number, number],
  nodes: readonly ts.Node[],
  replace: (node: ts.Node) => Code,
): Code {
  const parts: Code[] = [];
  let copied = start;
  for (const node of nodes) {
    parts.push([text.slice(copied, node.getStart())], replace(node));
    copied = node.getEnd();
  }
  return [...parts.flat(), text.slice(copied, end)];
}
