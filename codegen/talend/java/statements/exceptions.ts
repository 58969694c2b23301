// `try` and `throw`.

import { Unconvertible } from '../../unconvertible.ts';
import { asText, type Declared } from '../conversions.ts';
import { child, classNamed, descendants, excerpt, type Syntax } from '../syntax.ts';
import { text } from '../values.ts';
import { body, indented, meant, refuse } from './blocks.ts';
import { messageValue } from './effects.ts';
import { joinedAt, type ProgramPoint, type Program, type Writer, type Written } from './program.ts';

/** The library gives its errors the names of these. */
const NAMED_EXCEPTIONS = /^(NumberFormatException|ParseException)$/;

function catchOf(clause: Syntax, attempt: Syntax, point: ProgramPoint, program: Program): Written & { test?: string } {
  const [types = clause, name = clause] = meant(child(clause, 1));
  const names = types.text.split('|').map((type) => classNamed(type) ?? type);
  const thrown = { name: program.names.of(' thrown', 'thrown'), declared: EXCEPTION };
  const written = body(
    child(clause, 2),
    { ...point, locals: new Map([...point.locals, [name.text, thrown]]) },
    program,
  );
  if (names.some((type) => type === 'Exception' || type === 'Throwable')) return written;
  const throws = descendants(attempt).some(({ kind }) => kind === 'ThrowStatement');
  if (throws || !names.every((type) => NAMED_EXCEPTIONS.test(type))) {
    throw new Unconvertible(`Catching only ${excerpt(types.text)} has no equal here. Catch \`Exception\`.`);
  }
  return { ...written, test: names.map((type) => `String(${thrown.name}).startsWith("${type}")`).join(' || ') };
}

const EXCEPTION: Declared = { type: 'Object', className: 'Exception', nullable: false };

export const attempt: Writer = (node, point, program) => {
  const tried = body(child(node, 1), point, program);
  const unsure = program.unsure(point, [node]);
  const clauses = node.children.filter(({ kind }) => kind === 'CatchClause');
  const catches = clauses.map((clause) => catchOf(clause, child(node, 1), unsure, program));
  const thrown = program.names.of(' thrown', 'thrown');
  const handling = catches.reduceRight<readonly string[]>(
    (others, { test, lines }) => (test ? indented([`if (${test}) {`, ...lines, '} else {', ...others, '}']) : lines),
    [`  throw ${thrown};`],
  );
  const last = node.children.find(({ kind }) => kind === 'FinallyClause');
  const closing = last && body(child(last, 1), unsure, program);
  const after = joinedAt(point, [tried.after, ...catches.map((one) => one.after)]);
  return {
    lines: [
      ...['try {', ...tried.lines],
      ...(catches.length > 0 ? [`} catch (${thrown}) {`, ...handling] : []),
      ...(closing ? ['} finally {', ...closing.lines] : []),
      '}',
    ],
    after: last ? { ...program.unsure(after, [last]), isOutermost: point.isOutermost } : after,
  };
};

export const throwing: Writer = (node, point, program) => {
  const thrown = child(node, 1);
  const after = { ...point, isDead: true };
  const caught = point.locals.get(thrown.text);
  if (caught?.declared === EXCEPTION) return { lines: [`throw ${caught.name};`], after };
  if (thrown.kind !== 'ObjectCreationExpression') refuse(node);
  const [reason] = child(thrown, 2).children;
  const message = reason ? asText(messageValue(reason, point, program)) : text(child(thrown, 1).text);
  return { lines: [`throw new Error(${message.code});`], after };
};
