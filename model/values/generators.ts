// The values of a generated column. The check makes a generator too, to find the faults in its settings.

import { typeOf, type Value } from './column.ts';
import type { GeneratedColumn } from './generated-column.ts';
import { randomInRange, sequence, type ValueOfRow } from './generator-ranges.ts';
import { SeededRandom } from './seeded-random.ts';
import { SettingFault, valueIn } from './setting-fault.ts';
import * as store from './store.ts';
import { textPattern } from './text-pattern.ts';
import { writtenValue } from './written-value.ts';

const UUID_LENGTH = 36;

const MAKERS: Record<GeneratedColumn['generator'], (column: GeneratedColumn, random: SeededRandom) => ValueOfRow> = {
  sequence,
  random: (column, random) => (column.type === 'boolean' ? () => random.below(2) === 1 : randomInRange(column, random)),
  pick,
  cycle(column) {
    const values = valuesOf(column);
    return (row) => values[row % values.length] ?? null;
  },
  pattern,
  uuid,
};

/**
 * For a generator that suits its column's type. Throws a SettingFault. The result must be asked for each row in turn.
 * A column draws from numbers of its own, as do its nulls, so that nothing else in the node can change its values.
 */
export function generatorOf(column: GeneratedColumn, seed: string): ValueOfRow {
  const { name, generator, nullPercent = 0 } = column;
  const valueOf = MAKERS[generator](column, new SeededRandom(`${seed} values ${name}`));
  if (nullPercent === 0) return valueOf;
  const nulls = new SeededRandom(`${seed} nulls ${name}`);
  return (row) => {
    const value = valueOf(row);
    return nulls.fraction() < nullPercent / 100 ? null : value;
  };
}

function valuesOf(column: GeneratedColumn): Value[] {
  const { values = [] } = column;
  if (values.length === 0) throw new SettingFault(['values'], 'must list at least one value');
  return values.map((written, at) => valueIn(['values', at], () => writtenValue(written, typeOf(column))));
}

function pick(column: GeneratedColumn, random: SeededRandom): ValueOfRow {
  const values = valuesOf(column);
  const { weights } = column;
  if (weights === undefined) return () => values[random.below(values.length)] ?? null;
  if (weights.length !== values.length)
    throw new SettingFault(['weights'], `needs one for each value, but has ${weights.length} for ${values.length}`);
  let total = 0;
  const ends = weights.map((weight) => (total += weight));
  if (total === 0 || total === Infinity) throw new SettingFault(['weights'], `must not add up to ${total}`);
  const shares = ends.map((end) => end / total);
  return () => {
    const drawn = random.fraction();
    return values[shares.findIndex((share) => drawn < share)] ?? null;
  };
}

function lengthOf(column: GeneratedColumn): number {
  const type = typeOf(column);
  return (type.kind === 'string' ? type.length : undefined) ?? Infinity;
}

function pattern(column: GeneratedColumn, random: SeededRandom): ValueOfRow {
  if (column.pattern === undefined)
    throw new SettingFault(['pattern'], 'is missing. Write one such as [A-Z]{2}-\\d{4}');
  const { make, longest } = textPattern(column.pattern);
  const length = lengthOf(column);
  if (longest > length)
    throw new SettingFault(['pattern'], `can give ${longest} characters, too many for ${column.type}`);
  return (row) => store.string(make(random, row), length);
}

/** Of version 4. */
function uuid(column: GeneratedColumn, random: SeededRandom): ValueOfRow {
  if (lengthOf(column) < UUID_LENGTH)
    throw new SettingFault(['type'], `is too short for a UUID's ${UUID_LENGTH} characters`);
  const bytes = Array.from({ length: 256 }, (_unused, byte) => byte.toString(16).padStart(2, '0'));
  const hex = (bits: number) => (bytes[(bits >>> 8) & 255] ?? '') + (bytes[bits & 255] ?? '');
  return () => {
    const [a, b, c, d] = [random.word(), random.word(), random.word(), random.word()];
    const [version, variant] = [hex((b & 0xfff) | 0x4000), hex(((c >>> 16) & 0x3fff) | 0x8000)];
    return `${hex(a >>> 16)}${hex(a)}-${hex(b >>> 16)}-${version}-${variant}-${hex(c)}${hex(d >>> 16)}${hex(d)}`;
  };
}
