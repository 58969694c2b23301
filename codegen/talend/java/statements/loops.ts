// Loops, and `switch`.

import { Unconvertible } from '../../unconvertible.ts';
import { asCondition, assigned } from '../conversions.ts';
import { child, excerpt, type Syntax } from '../syntax.ts';
import { isWhole, present } from '../values.ts';
import { body, given, indented, inTurn, meant, refuse } from './blocks.ts';
import { effectOf } from './effects.ts';
import { locals, withLocal } from './locals.ts';
import { joinedAt, type ProgramPoint, type Program, type Writer, type Written } from './program.ts';
import { assignedIn } from './targets.ts';

/** After a loop or a switch, only what no part of it changes is sure. */
function around(
  node: Syntax,
  point: ProgramPoint,
  program: Program,
  write: (inside: ProgramPoint) => readonly string[],
): Written {
  const inside = program.unsure(point, [node]);
  return { lines: write(inside), after: joinedAt(point, [inside]) };
}

export const whileLoop: Writer = (node, point, program) =>
  around(node, point, program, (inside) => {
    const condition = asCondition(program.value(child(node, 1), inside));
    return [`while (${condition}) {`, ...body(child(node, 2), given(inside, condition, true), program).lines, '}'];
  });

export const doLoop: Writer = (node, point, program) =>
  around(node, point, program, (inside) => {
    const { lines } = body(child(node, 1), inside, program);
    return ['do {', ...lines, `} while (${asCondition(program.value(child(node, 3), inside))});`];
  });

/** The three parts between the parentheses of a `for`. */
function loopParts(head: Syntax): Syntax[][] {
  const parts: Syntax[][] = [[]];
  for (const part of head.children) {
    if (part.kind !== ';') parts.at(-1)?.push(part);
    if (part.kind === ';' || part.kind === 'LocalVariableDeclaration') parts.push([]);
  }
  return parts;
}

export const forLoop: Writer = (node, point, program) =>
  around(node, point, program, (outside) => {
    const [first = [], [test] = [], steps = []] = loopParts(child(node, 1));
    const write = (part: Syntax, here: ProgramPoint) =>
      (part.kind.endsWith('Declaration') ? locals : effectOf)(part, here, program);
    const start = inTurn(first, outside, write);
    const inside = program.unsure(start.after, [node]);
    const condition = test ? asCondition(program.value(test, inside)) : '';
    const { lines } = body(child(node, 2), given(inside, condition, true), program);
    const step = inTurn(steps, inside, write).lines.join(', ');
    // A counter that stays below an int cannot overflow.
    const [, counter = ''] = /^(\w+) = Java\.int\(\1 \+ 1\)$/.exec(step) ?? [];
    const isCounting =
      counter && condition.startsWith(`${counter} < `) && !assignedIn([child(node, 2)]).includes(counter);
    const opening = start.lines.join(', ').replaceAll(/, let (?=\w+: )/g, ', ');
    return [`for (${opening}; ${condition}; ${isCounting ? `${counter}++` : step}) {`, ...lines, '}'];
  });

export const eachLoop: Writer = (node, point, program) =>
  around(node, point, program, (outside) => {
    const [type, name, source] = meant(child(node, 1));
    const items = source && program.value(source, outside);
    if (!name || type?.text !== 'String' || items?.className !== 'String[]') refuse(child(node, 1));
    const [inside, cell] = withLocal(outside, name.text, { type: 'String', nullable: true }, program, true);
    return [`for (let ${cell.name} of ${present(items).code}) {`, ...body(child(node, 2), inside, program).lines, '}'];
  });

export const switchOn: Writer = (node, point, program) =>
  around(node, point, program, (inside) => {
    const value = present(program.value(child(node, 1), point));
    if (value.type !== 'String' && value.type !== 'Character' && !isWhole(value)) refuse(child(node, 1));
    const declared = { type: value.type === 'null' ? 'String' : value.type, nullable: false } as const;
    const { lines } = inTurn(child(node, 2).children, inside, (part, here) => {
      if (part.kind !== 'SwitchLabel') {
        const written = program.write(part, here);
        return { lines: indented(written.lines), after: { ...written.after, isDead: false } };
      }
      const label = part.children[1] && assigned(program.value(part.children[1], inside), declared, 'the case');
      return { lines: [label ? `case ${label.code}:` : 'default:'], after: { ...inside, locals: here.locals } };
    });
    return [`switch (${value.code}) {`, ...indented(lines), '}'];
  });

/** Talend's own loop over the rows lies around the code, and a `break` or a `continue` could mean that one. */
export function refuseLeaving(nodes: readonly Syntax[], allowed: readonly string[] = []): void {
  for (const node of nodes) {
    if (/^(Break|Continue)Statement$/.test(node.kind) && !allowed.includes(node.kind)) {
      throw new Unconvertible(`${excerpt(node.text)} leaves Talend's loop over the rows. Use a filter or a limit.`);
    }
    const isLoop = /^(While|Do|For|EnhancedFor)Statement$/.test(node.kind);
    const more = [
      ...(isLoop ? ['ContinueStatement'] : []),
      ...(isLoop || node.kind === 'SwitchStatement' ? ['BreakStatement'] : []),
    ];
    refuseLeaving(node.children, [...allowed, ...more]);
  }
}
