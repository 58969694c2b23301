// Walks a Java expression.

import { Unconvertible, unlessRefused } from '../unconvertible.ts';
import { asCondition, assigned, orElse, textOrNull } from './conversions.ts';
import { LITERALS } from './literals.ts';
import { CONSTANTS } from './methods/constants.ts';
import { callMethod, callStatic } from './methods/index.ts';
import { chosen, operated, signed } from './operators.ts';
import type { JavaScope } from './scope.ts';
import { child, classNamed, excerpt, type Syntax } from './syntax.ts';
import { cast } from './types.ts';
import { guardedBy, levelOf, tight } from './typescript.ts';
import {
  aType,
  called,
  columnValue,
  computed,
  isObject,
  isWhole,
  objectOf,
  present,
  requireFixed,
  text,
  typeName,
  whole,
  type JavaValue,
} from './values.ts';

export interface Place {
  readonly scope: JavaScope;
  /** The variables that statements have declared. */
  readonly locals: ReadonlyMap<string, JavaValue>;
  /** What tests have shown, as `guardedBy` gives it. */
  readonly guarded: readonly string[];
}

function guardedPlace(place: Place, test: JavaValue, outcome: boolean): Place {
  return { ...place, guarded: [...place.guarded, ...guardedBy(asCondition(test), outcome)] };
}

/** `a.b.c`, if the node is no more than that. */
export function dottedName(node: Syntax): string | undefined {
  if (node.kind === 'Identifier') return node.text;
  const owner = node.kind === 'FieldAccess' ? dottedName(child(node, 0)) : undefined;
  return owner && `${owner}.${child(node, -1).text}`;
}

function rowNamed({ scope }: Place, name: string) {
  return Object.hasOwn(scope.rows, name) ? scope.rows[name] : undefined;
}

function variable({ text: name }: Syntax, place: Place): JavaValue {
  const value = place.locals.get(name) ?? place.scope.jobField(name);
  if (value === undefined) throw new Unconvertible(`\`${name}\` is not known here.`);
  return value;
}

function field(node: Syntax, place: Place): JavaValue {
  const [target, name] = [child(node, 0), child(node, -1).text];
  const owner = dottedName(target) ?? '';
  if (owner === 'context') return place.scope.context(name);
  const row = rowNamed(place, owner);
  if (row) {
    const column = row.columns.find((one) => one.name === name);
    if (column === undefined) throw new Unconvertible(`\`${owner}\` has no column \`${name}\`.`);
    return row.read?.(column) ?? columnValue(row.name, column);
  }
  const constant = CONSTANTS.get(`${classNamed(owner) ?? ''}.${name}`);
  if (constant) return constant;
  if (name === 'length' && (target.kind !== 'Identifier' || place.locals.has(owner))) {
    const items = present(valueOf(target, place));
    if (typeName(items).endsWith('[]')) return computed(`Numbers.exact(${tight(items.code)}.length)`, 'Integer');
  }
  // The row of a tFlowToIterate stays readable in its loop.
  const looped = target.kind === 'Identifier' && unlessRefused(() => place.scope.global(`${owner}.${name}`));
  if (looped) return looped;
  throw new Unconvertible(`${excerpt(node.text)} is not known here.`);
}

function fromJob(owner: string, name: string, [key, fallback]: JavaValue[], { scope }: Place): JavaValue {
  const method = `${owner}.${name}`;
  const fixedKey = key && requireFixed(key, `The name in \`${method}\``);
  if (fixedKey !== undefined && method === 'globalMap.get') return { ...scope.global(fixedKey), isBoxed: true };
  if (fixedKey !== undefined && fallback && method === 'globalMap.getOrDefault') {
    const value = scope.global(fixedKey);
    if (value.type === fallback.type) return orElse(value, fallback);
  }
  if (fixedKey !== undefined && !fallback && /^context\.get(Property)?$/.test(method)) {
    const value = scope.context(fixedKey);
    if (value.type === 'String' || isWhole(value)) return textOrNull(value);
  }
  throw new Unconvertible(`\`${method}\` has no equal here.`);
}

export function invocationParts(node: Syntax): { target?: Syntax; name: string; given: readonly Syntax[] } {
  const target = node.children.length > 2 ? child(node, 0) : undefined;
  return { target, name: child(node, -2).text, given: child(node, -1).children };
}

function invocation(node: Syntax, place: Place): JavaValue {
  const { target, name, given } = invocationParts(node);
  if (target === undefined) throw new Unconvertible(`The method \`${name}\` is not known here.`);
  const values = () => given.map((argument) => valueOf(argument, place));
  const owner = dottedName(target) ?? '';
  if (owner === 'globalMap' || owner === 'context') return fromJob(owner, name, values(), place);
  const isValue = place.locals.has(owner) || (target.kind === 'Identifier' && place.scope.jobField(owner));
  const className = isValue ? undefined : classNamed(owner);
  return className ? callStatic(className, name, values) : callMethod(valueOf(target, place), name, values());
}

function creation(node: Syntax, place: Place): JavaValue {
  const [type, list] = [child(node, 1).text.replace(/<.*/s, ''), child(node, 2)];
  if (list !== child(node, -1)) throw new Unconvertible('A class that is declared in Java code has no equal here.');
  return callStatic(classNamed(type) ?? type, 'new', () => list.children.map((argument) => valueOf(argument, place)));
}

/** The parser ranks some operators alike that Java does not, so each run of them is ranked again. */
function operation(node: Syntax, place: Place): JavaValue {
  const flat = (one: Syntax): readonly Syntax[] =>
    one.kind === 'BinaryExpression' ? one.children.flatMap(flat) : [one];
  const run = { ...node, children: flat(node) };
  let next = 0;
  const climb = (lowest: number, here: Place): JavaValue => {
    let left = valueOf(child(run, next++), here);
    while (next < run.children.length && levelOf(child(run, next).text) >= lowest) {
      const operator = child(run, next++).text;
      const after = operator === '&&' || operator === '||' ? guardedPlace(here, left, operator === '&&') : here;
      left = operated(left, operator, climb(levelOf(operator) + 1, after));
    }
    return left;
  };
  const value = climb(0, place);
  if (next < run.children.length) throw new Unconvertible(`${excerpt(node.text)} has no equal here.`);
  return value;
}

function choice(node: Syntax, place: Place): JavaValue {
  const test = valueOf(child(node, 0), place);
  const branch = (at: number, outcome: boolean) => valueOf(child(node, at), guardedPlace(place, test, outcome));
  return chosen(test, branch(2, true), branch(3, false));
}

function item(node: Syntax, place: Place): JavaValue {
  const array = valueOf(child(node, 0), place);
  if (array.className !== 'String[]') throw new Unconvertible(`An item of ${aType(array)} has no equal here.`);
  const position = assigned(valueOf(child(node, 1), place), { type: 'Integer', nullable: false }, 'the position');
  return called('Java.item', 'String', present(array), position);
}

/** `new byte[] { … }` or `new String[] { … }` */
function newArray(node: Syntax, place: Place): JavaValue {
  const [type, list] = [child(node, 1).text, child(node, -1)];
  const items = list.kind === 'ArrayInitializer' ? list.children.map((one) => valueOf(one, place)) : undefined;
  if (items && node.children.length === 4 && type === 'byte') {
    const bytes = items.map((one) => assigned(one, { type: 'Byte', nullable: false }, 'the item').code);
    return computed(`Uint8Array.of(${bytes.join(', ')})`, 'byte[]');
  }
  if (type !== 'String' || !items?.length || items.some((one) => one.type !== 'String' || one.mayBeNull)) {
    throw new Unconvertible(`The array ${excerpt(node.text)} has no equal here.`);
  }
  return objectOf('String[]', computed(`[${items.map(({ code }) => code).join(', ')}]`, 'Object'));
}

const KINDS: Readonly<Record<string, ((node: Syntax, place: Place) => JavaValue) | undefined>> = {
  Identifier: variable,
  FieldAccess: field,
  MethodInvocation: invocation,
  ObjectCreationExpression: creation,
  BinaryExpression: operation,
  TernaryExpression: choice,
  ArrayAccess: item,
  ArrayCreationExpression: newArray,
  ParenthesizedExpression: (node, place) => valueOf(child(node, 0), place),
  UnaryExpression: (node, place) => signed(child(node, 0).text, valueOf(child(node, 1), place)),
  CastExpression: (node, place) => cast(valueOf(child(node, -1), place), child(node, 0).text),
};

export function valueOf(node: Syntax, place: Place): JavaValue {
  const value = LITERALS[node.kind]?.(node.text) ?? KINDS[node.kind]?.(node, place);
  if (value === undefined) throw new Unconvertible(`${excerpt(node.text)} has no equal here.`);
  return narrowed(value, place);
}

/** TypeScript knows what a test has shown, and refuses to compare what can only be "a" with "b". */
function narrowed(value: JavaValue, { guarded }: Place): JavaValue {
  const { code, type, mayBeNull } = value;
  const known = guarded.find((fact) => fact.startsWith(`${code} === `))?.slice(code.length + 5);
  const isBoxed = isObject(value);
  if (known && (type === 'String' || type === 'Character')) return { ...text(known.slice(1, -1), type), isBoxed };
  if (known && type !== 'null' && isWhole(value)) return { ...whole(Number(known), type), isBoxed };
  return mayBeNull && guarded.includes(code) ? { ...value, mayBeNull: false, isBoxed } : value;
}
