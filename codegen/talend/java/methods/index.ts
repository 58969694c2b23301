// Finds the method that a call means.

import { Unconvertible } from '../../unconvertible.ts';
import { converted, widens } from '../conversions.ts';
import { declaredAs } from '../types.ts';
import { isNumber, present, typeName, type JavaValue } from '../values.ts';
import { DATE_METHODS } from './dates.ts';
import { DECIMAL_METHODS } from './decimals.ts';
import { FORMAT_METHODS } from './formats.ts';
import { MATH_METHODS } from './math.ts';
import type { Method } from './method.ts';
import { NUMBER_METHODS } from './numbers.ts';
import { OBJECT_METHODS } from './objects.ts';
import { STRING_METHODS } from './strings.ts';
import { TALEND_DATE_METHODS } from './talend-dates.ts';
import { TALEND_FIELD_METHODS } from './talend-fields.ts';
import { TALEND_NUMBER_METHODS } from './talend-numbers.ts';
import { TALEND_STRING_METHODS } from './talend-strings.ts';

interface Overload {
  /** `Math.abs` or `String#trim` */
  readonly name: string;
  readonly parameters: readonly string[];
  readonly method: Method;
}

const OVERLOADS: readonly Overload[] = [
  STRING_METHODS,
  FORMAT_METHODS,
  NUMBER_METHODS,
  MATH_METHODS,
  DECIMAL_METHODS,
  DATE_METHODS,
  OBJECT_METHODS,
  TALEND_DATE_METHODS,
  TALEND_FIELD_METHODS,
  TALEND_NUMBER_METHODS,
  TALEND_STRING_METHODS,
].flatMap((methods) =>
  Object.entries(methods).flatMap(([signature, method]) => {
    const [, owner = '', names = '', list = ''] = /^(.*[.#])([\w/]+)\((.*)\)$/.exec(signature) ?? [];
    return names.split('/').map((name) => ({ name: owner + name, parameters: list ? list.split(', ') : [], method }));
  }),
);

/** The argument as the parameter takes it, if it does. */
function passed(value: JavaValue, parameter = '...'): JavaValue | undefined {
  if (parameter === 'Object' || parameter === '...') return value;
  if (parameter.endsWith('?')) return [parameter.slice(0, -1), 'null'].includes(typeName(value)) ? value : undefined;
  if (/^[a-z]+$/.test(parameter)) {
    const { type } = declaredAs(parameter);
    return widens(value, type) ? converted(present(value), type) : undefined;
  }
  return (parameter === 'Text' ? ['String', 'Character'] : [parameter]).includes(typeName(value))
    ? present(value)
    : undefined;
}

function resolved(names: readonly string[], given: readonly JavaValue[], ...owner: JavaValue[]): JavaValue | undefined {
  for (const { parameters, method } of names.flatMap((name) => OVERLOADS.filter((one) => one.name === name))) {
    const fits =
      parameters.at(-1) === '...' ? given.length >= parameters.length - 1 : given.length === parameters.length;
    const values = fits ? given.map((value, at) => passed(value, parameters[at])) : [undefined];
    if (values.every((value) => value !== undefined)) return method(...owner, ...values);
  }
  return undefined;
}

function unknown(name: string, given: readonly JavaValue[]): never {
  throw new Unconvertible(`\`${name}(${given.map(typeName).join(', ')})\` has no equal here.`);
}

/** The arguments wait, so that an unknown class is what the user hears of. */
export function callStatic(owner: string, name: string, values: () => JavaValue[]): JavaValue {
  const shown = name === 'new' ? `new ${owner}` : `${owner}.${name}`;
  if (!OVERLOADS.some((one) => one.name.startsWith(`${owner}.`))) {
    throw new Unconvertible(
      `\`${shown}\` is a routine or a class that has no equal here. Write it as a routine in TypeScript.`,
    );
  }
  const given = values();
  return resolved([`${owner}.${name}`], given) ?? unknown(shown, given);
}

export function callMethod(owner: JavaValue, name: string, given: readonly JavaValue[]): JavaValue {
  const names = [typeName(owner), ...(isNumber(owner) ? ['Number'] : []), 'Object'].map((type) => `${type}#${name}`);
  return resolved(names, given, present(owner)) ?? unknown(`${typeName(owner)}.${name}`, given);
}
