// How the methods that can be translated are listed.

import { call } from '../../../../components-lib/code.ts';
import type { JavaType } from '../../schema.ts';
import { tight } from '../typescript.ts';
import { called, computed, type JavaValue } from '../values.ts';

/** It gets the object first, if there is one, and then the arguments in the types of its signature. */
export type Method = (...given: JavaValue[]) => JavaValue;

/**
 * By signature; the first that fits counts. `Math.abs(int)` is static, `String#trim()` is an object's, `Date.new()` is a
 * constructor, and `/` stands between names that mean the same. Null is a row error but for `Object` and a type with `?`.
 * `Text` is a String or a char, and `...` any further arguments.
 */
export type Methods = Readonly<Record<string, Method>>;

/** A function of the library that takes the same arguments. */
export function calls(name: string, type: JavaType): Method {
  return (...given) => called(name, type, ...given);
}

/** One that sees to null itself, and never gives it. */
export function callsWithNull(name: string, type: JavaType): Method {
  return (...given) => ({ ...called(name, type, ...given), mayBeNull: false });
}

/** A method of JavaScript's that does the same. */
export function native(name: string, type: JavaType): Method {
  return (owner: JavaValue, ...given) =>
    computed(call(`${tight(owner.code)}.${name}`, ...given.map(({ code }) => code)), type);
}
