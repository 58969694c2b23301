// What the writers of all statements share.

import { Unconvertible } from '../../unconvertible.ts';
import { excerpt, type Syntax } from '../syntax.ts';
import { guardedBy } from '../typescript.ts';
import { joinedAt, type ProgramPoint, type Program, type Written } from './program.ts';

export const indented = (lines: readonly string[]) => lines.map((line) => `  ${line}`);
export const ended = ({ lines, after }: Written): Written => ({ lines: lines.map((line) => `${line};`), after });
export const meant = ({ children }: Syntax) => children.filter(({ kind }) => kind !== ';' && kind !== 'Modifiers');

export function refuse({ text: source }: Syntax): never {
  throw new Unconvertible(`${excerpt(source)} has no equal here.`);
}

export function inTurn(
  nodes: readonly Syntax[],
  point: ProgramPoint,
  write: (node: Syntax, point: ProgramPoint) => Written,
): Written {
  const lines: string[] = [];
  for (const node of nodes) {
    const written = write(node, point);
    lines.push(...written.lines);
    point = written.after;
    if (point.isDead) break;
  }
  return { lines, after: point };
}

/** What it declares ends with it. */
export function body(node: Syntax, point: ProgramPoint, program: Program): Written {
  const nodes = node.kind === 'Block' ? node.children : [node];
  const { lines, after } = inTurn(nodes, { ...point, isOutermost: false }, (one, here) => program.write(one, here));
  return { lines: indented(lines), after: joinedAt(point, [after]) };
}

export function given(point: ProgramPoint, condition: string, outcome: boolean): ProgramPoint {
  return { ...point, guarded: [...point.guarded, ...guardedBy(condition, outcome)] };
}
