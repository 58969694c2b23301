import { call } from '../../../../components-lib/code.ts';
import type { JavaType } from '../../schema.ts';
import { converted, floatingCode } from '../conversions.ts';
import { operated } from '../operators.ts';
import { called, computed, floating, objectOf, text, whole } from '../values.ts';
import { calls, type Method, type Methods } from './method.ts';

const SAME_NAMES = 'sqrt cbrt exp log log10 sin cos tan asin acos atan sinh cosh tanh'.split(' ');

/** With exact arguments alone, some of these would give an exact result. */
export function onDoubles(name: string, type: JavaType = 'Double'): Method {
  const written = SAME_NAMES.includes(name) || name === 'pow' ? ({ code }: { code: string }) => code : floatingCode;
  return (...given) => computed(call(`Math.${name}`, ...given.map((value) => written(value))), type);
}

export const roundedToLong: Method = (value) => converted(onDoubles('round')(value), 'Long');

export const MATH_METHODS: Methods = {
  ...Object.fromEntries([...SAME_NAMES, 'floor', 'ceil'].map((name) => [`Math.${name}(double)`, onDoubles(name)])),
  ...Object.fromEntries(
    ['min', 'max'].flatMap((name) => [
      [`Math.${name}(int, int)`, calls(`Math.${name}`, 'Integer')],
      [`Math.${name}(long, long)`, calls(`Math.${name}`, 'Long')],
      [`Math.${name}(float, float)`, onDoubles(name, 'Float')],
      [`Math.${name}(double, double)`, onDoubles(name)],
    ]),
  ),
  'Math.abs(int)': (value) => called('Java.int', 'Integer', called('Math.abs', 'Long', value)),
  'Math.abs(long)': (value) => called('Java.long', 'Long', called('Math.abs', 'Long', value)),
  'Math.abs(float)': onDoubles('abs', 'Float'),
  'Math.abs(double)': onDoubles('abs'),
  'Math.round(float)': (value) => converted(onDoubles('round')(converted(value, 'Double')), 'Integer'),
  'Math.round(double)': roundedToLong,
  'Math.rint(double)': calls('Java.rint', 'Double'),
  'Math.signum(float)': onDoubles('sign', 'Float'),
  'Math.signum(double)': onDoubles('sign'),
  'Math.pow(double, double)': onDoubles('pow'),
  'Math.atan2(double, double)': onDoubles('atan2'),
  'Math.toRadians(double)': (value) => operated(value, '*', floating(Math.PI / 180)),
  'Math.toDegrees(double)': (value) => operated(value, '*', floating(180 / Math.PI)),
  'Math.floorMod(int, int)': calls('Numbers.mod', 'Integer'),
  'Math.floorMod(long, int)': calls('Numbers.mod', 'Integer'),
  'Math.floorMod(long, long)': calls('Numbers.mod', 'Long'),
  'Math.toIntExact(long)': (value) => called('Java.parseInt', 'Integer', called('String', 'String', value)),
  'Math.random()': onDoubles('random'),
  'Random.new()': () => objectOf('Random', text('')),
  'Random#nextInt(int)': (_random, bound) =>
    called('Numbers.random', 'Integer', whole(0), operated(bound, '-', whole(1))),
  'Random#nextDouble()': () => computed('Math.random()', 'Double'),
  'Random#nextBoolean()': () => computed('Math.random() < 0.5', 'Boolean'),
};
