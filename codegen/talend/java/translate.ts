import { Unconvertible } from '../unconvertible.ts';
import type { JavaScope, JavaValue } from './value.ts';

/** Throws `Unconvertible` for what it cannot give Java's meaning. It runs nothing. */
export function translate(source: string, scope: JavaScope): JavaValue {
  throw new Unconvertible(`TO BE WRITTEN ${source} ${typeof scope}`);
}
