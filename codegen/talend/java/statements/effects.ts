// Expressions that stand as statements: assignments, printing, and the methods that change their object.

import { Unconvertible } from '../../unconvertible.ts';
import { asText, converted } from '../conversions.ts';
import { dottedName, invocationParts, valueOf } from '../expression.ts';
import { changedObject } from '../methods/changes.ts';
import { formatted } from '../methods/formats.ts';
import { operated } from '../operators.ts';
import { child, classNamed, excerpt, type Syntax } from '../syntax.ts';
import { computed, isNumeric, text, whole, type JavaValue } from '../values.ts';
import { ROW_LEAVES, type ProgramPoint, type Program, type Written } from './program.ts';
import { changedBy, plainAssignment } from './targets.ts';

const PRINTS = /^(System\.(out|err)\.(print(ln|f)?|format)|log\.(info|warn|error|fatal))$/;
const MUTABLE = /^(Calendar|StringBuilder|SimpleDateFormat)$/;

/** Objects are held as values, so two variables cannot share one. */
export function unshared(node: Syntax, value: JavaValue): JavaValue {
  const isNew = node.kind === 'ObjectCreationExpression' || node.kind === 'MethodInvocation';
  if (isNew || !MUTABLE.test(value.className ?? '')) return value;
  throw new Unconvertible(`Two variables share the object ${excerpt(node.text)}, which has no equal here.`);
}

/** An exception's words are ours and not Java's, so only a message may have them. */
export function messageValue(node: Syntax, point: ProgramPoint, program: Program): JavaValue {
  const place = program.place(point);
  const locals = [...place.locals].map(([name, value]): [string, JavaValue] => [
    name,
    value.className === 'Exception' ? { ...computed(`String(${value.code})`, 'String'), className: 'Message' } : value,
  ]);
  return valueOf(node, { ...place, locals: new Map(locals) });
}

function printing(method: string, given: readonly Syntax[], point: ProgramPoint, program: Program): string {
  const [first = text(''), ...others] = given.map((node) => messageValue(node, point, program));
  if (method !== 'System.out.println')
    program.host.note('All that its code prints goes to standard output, a line at a time.');
  const isFormat = /(printf|format)$/.test(method);
  const pattern = typeof first.constant === 'string' ? text(first.constant.replace(/(%n|\n)$/, '')) : first;
  return `print(${(isFormat ? formatted(pattern, ...others) : asText(first)).code})`;
}

function compound(node: Syntax, target: Syntax, point: ProgramPoint, program: Program): Written {
  const isStep = node.kind === 'UpdateExpression';
  const operator = (node.children.find((part) => part !== target)?.text ?? '').slice(0, -1);
  const old = program.value(target, point);
  const result = operated(old, operator, isStep ? whole(1) : program.value(child(node, 2), point));
  const value = isNumeric(old) && old.type !== 'null' ? converted(result, old.type) : result;
  return program.assign(dottedName(target) ?? '', value, point);
}

/** `text.append(a).append(b)` changes `text`. */
function change(node: Syntax, point: ProgramPoint, program: Program): { name: string; value: JavaValue } | undefined {
  const { target, name, given } = node.kind === 'MethodInvocation' ? invocationParts(node) : {};
  if (!target || !name || !given) return undefined;
  const isMutable = MUTABLE.test(point.locals.get(target.text)?.declared.className ?? '');
  const before = isMutable
    ? { name: target.text, value: program.value(target, point) }
    : change(target, point, program);
  const values = () => given.map((argument) => program.value(argument, point));
  return before && { ...before, value: changedObject(before.value, name, values()) };
}

function invocation(node: Syntax, point: ProgramPoint, program: Program): Written {
  const { target, name, given } = invocationParts(node);
  const owner = (target && dottedName(target)) ?? '';
  const method = `${classNamed(owner) ?? owner.replace(/^java\.lang\./, '')}.${name}`;
  const line = (...lines: string[]) => ({ lines, after: point });
  const caught = point.locals.get(owner);
  if (node.text === ROW_LEAVES) return line(program.host.emit(point, program));
  if (PRINTS.test(method)) return line(printing(method, given, point, program));
  if (name === 'printStackTrace' && caught) return line(`print(String(${caught.name}))`);
  if (method === 'System.exit') throw new Unconvertible('`System.exit` has no equal in code. Use a die node.');
  if (/^Numeric\.(reset|remove)Sequence$/.test(method)) {
    const [counter = '', start] = given.map((argument) => program.value(argument, point).code);
    return line(`Numbers.resetSequence(${counter})`, ...(start ? [`Numbers.sequence(${counter}, ${start})`] : []));
  }
  const changed = change(node, point, program);
  return changed ? program.assign(changed.name, changed.value, point) : line(program.value(node, point).code);
}

/** Its lines have no semicolons. */
export function effectOf(node: Syntax, point: ProgramPoint, program: Program): Written {
  const plain = plainAssignment(node);
  if (plain) return program.assign(plain.key, unshared(plain.value, program.value(plain.value, point)), point);
  const target = changedBy(node);
  if (target && dottedName(target)) return compound(node, target, point, program);
  if (node.kind === 'MethodInvocation') return invocation(node, point, program);
  throw new Unconvertible(`${excerpt(node.text)} has no equal here.`);
}
