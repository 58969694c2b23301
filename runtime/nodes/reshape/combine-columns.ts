import type { Column, Value } from '../../../model/values/column.ts';
import { parsePath } from '../../../model/values/json-path.ts';
import { fieldFormatter, type WrittenField } from '../../fixed-width/fixed-width-writer.ts';
import { rowReshaper, valuesTaker } from '../../rows/row-shape.ts';
import type { Subjob } from '../../run/subjob.ts';
import { jsonValueWriter, refuseUnwritable, type Writer } from './combining.ts';
import { pieceWriter } from './delimited.ts';
import { columnIn, type Reshaping } from './reshaping.ts';
import { byCharacter } from './splitting.ts';

interface Field extends Omit<WrittenField, 'width'> {
  readonly width?: number;
  /** A path of keys. Unless it is set, the column's name is the one key. */
  readonly key?: string;
}

interface ColumnCombining {
  readonly name: string;
  readonly by: 'delimiter' | 'positions' | 'json';
  readonly fields: readonly Field[];
  readonly delimiter?: string;
  readonly quote?: string;
  readonly omitNulls?: boolean;
}

/** Takes the fields' values. */
type Combiner = (values: readonly Value[]) => string;

export function combineColumns<In extends object, Out>(
  subjob: Subjob,
  settings: Reshaping<In, Out> & ColumnCombining,
): { add(row: In): void } {
  const { input, name, fields, onRow } = settings;
  const valuesOf = valuesTaker<In>(fields.map(({ column }) => columnIn(input, column)));
  const combine = combiner(settings, input);
  const reshape = rowReshaper<In, Out>(settings, [name]);
  return {
    add(row) {
      let text: string;
      try {
        text = combine(valuesOf(row));
      } catch (thrown) {
        refuseUnwritable(subjob, settings, row, thrown);
        return;
      }
      onRow?.(reshape(row, [text]));
    },
  };
}

function combiner(settings: ColumnCombining, input: readonly Column[]): Combiner {
  const { by, fields, delimiter = ',', quote, omitNulls = false } = settings;
  if (by === 'json') {
    const members = fields.map(({ column, key }, at): Member => {
      const path = key === undefined ? [column] : (parsePath(key) ?? []).map(String);
      return { path, at, write: jsonValueWriter(columnIn(input, column)) };
    });
    return objectCombiner(members, omitNulls);
  }
  const writers = fields.map(({ width = 0, ...field }) =>
    by === 'delimiter'
      ? pieceWriter(columnIn(input, field.column), { delimiter, quote })
      : fieldFormatter({ ...field, width }, columnIn(input, field.column), (text) => byCharacter(text).length),
  );
  const between = by === 'delimiter' ? delimiter : '';
  return (values) => writers.map((write, at) => write(values[at] ?? null)).join(between);
}

interface Member {
  readonly path: readonly string[];
  /** Its place among the values. */
  readonly at: number;
  readonly write: Writer;
}

/** Members whose paths start alike share an object, which stands where the first of them does. */
function objectCombiner(members: readonly Member[], omitNulls: boolean): Combiner {
  const parts = Array.from(new Set(members.map(({ path }) => path[0])), (key) => {
    const inner = members.filter(({ path }) => path[0] === key).map((one) => ({ ...one, path: one.path.slice(1) }));
    const leaf = inner.find(({ path }) => path.length === 0);
    const write: Combiner = leaf ? (values) => leaf.write(values[leaf.at] ?? null) : objectCombiner(inner, omitNulls);
    return { label: `${JSON.stringify(key)}:`, places: inner.map(({ at }) => at), write };
  });
  return (values) => {
    let text = '';
    for (const { label, places, write } of parts) {
      if (omitNulls && places.every((at) => values[at] === null)) continue;
      text += (text === '' ? label : `,${label}`) + write(values);
    }
    return `{${text}}`;
  };
}
