// Java's statements as TypeScript's.

import { asCondition } from '../conversions.ts';
import { child } from '../syntax.ts';
import { body, ended, given, meant, refuse } from './blocks.ts';
import { effectOf } from './effects.ts';
import { attempt, throwing } from './exceptions.ts';
import { locals } from './locals.ts';
import { doLoop, eachLoop, forLoop, switchOn, whileLoop } from './loops.ts';
import { joinedAt, type Writer } from './program.ts';

const choice: Writer = (node, point, program) => {
  const test = program.value(child(node, 1), point);
  const [whenTrue, whenFalse] = [child(node, 2), node.children[4]];
  const condition = asCondition(test);
  if (typeof test.constant === 'boolean') {
    const taken = test.constant ? whenTrue : whenFalse;
    return taken ? block(taken, point, program) : { lines: [], after: point };
  }
  const yes = body(whenTrue, given(point, condition, true), program);
  const otherwise = given(point, condition, false);
  const no = whenFalse ? body(whenFalse, otherwise, program) : { lines: [], after: otherwise };
  const isChain = whenFalse?.kind === 'IfStatement' && no.lines[0]?.startsWith('  if (');
  const [chained = '', ...others] = no.lines.map((line) => line.slice(2));
  const rest = isChain
    ? [`} else ${chained}`, ...others]
    : no.lines.length > 0
      ? ['} else {', ...no.lines, '}']
      : ['}'];
  return { lines: [`if (${condition}) {`, ...yes.lines, ...rest], after: joinedAt(point, [yes.after, no.after]) };
};

const block: Writer = (node, point, program) => {
  const { lines, after } = body(node, point, program);
  return { lines: ['{', ...lines, '}'], after };
};

const leaving: Writer = (node, point) =>
  meant(node).length > 1 ? refuse(node) : { lines: [`${child(node, 0).text};`], after: { ...point, isDead: true } };

const WRITERS: Readonly<Record<string, Writer | undefined>> = {
  ';': (_node, point) => ({ lines: [], after: point }),
  ExpressionStatement: (node, point, program) => ended(effectOf(child(node, 0), point, program)),
  LocalVariableDeclaration: (node, point, program) => ended(locals(node, point, program)),
  Block: block,
  IfStatement: choice,
  WhileStatement: whileLoop,
  DoStatement: doLoop,
  ForStatement: forLoop,
  EnhancedForStatement: eachLoop,
  SwitchStatement: switchOn,
  TryStatement: attempt,
  ThrowStatement: throwing,
  BreakStatement: leaving,
  ContinueStatement: leaving,
};

export const writeStatement: Writer = (node, point, program) => (WRITERS[node.kind] ?? refuse)(node, point, program);
