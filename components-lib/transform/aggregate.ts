import { z } from 'zod';
import { columnNamed, derived, namesOf } from '../../model/column-types.ts';
import type { Requirement } from '../../model/requirement.ts';
import { columnOf, columnType, newColumnName } from '../../model/setting-schemas.ts';
import type { Column } from '../../model/values/column.ts';
import { settingsObject } from '../code.ts';
import { refuseRepeats } from '../column-checks.ts';
import { defineComponent, IN, OUT, type Surroundings } from '../component.ts';
import { groupingMethod, sortedInput } from './grouping.ts';
import { poolSetting } from './pool.ts';
import { AGGREGATE_FUNCTIONS, resultType } from './result-type.ts';

const value = z.strictObject({
  name: newColumnName,
  function: z.enum(AGGREGATE_FUNCTIONS).describe('stddev is of a sample, and stddev-pop of a whole population.'),
  column: columnOf('in').optional().describe('Without one, count counts rows.'),
  type: columnType.optional().describe('Another number type for the result.'),
  separator: z.string().optional().describe('What list puts between values. Without one, a comma.'),
});
type AggregateValue = z.infer<typeof value>;

const settings = z.strictObject({
  groupBy: z
    .array(columnOf('in'))
    .default([])
    .meta({ title: 'Group by', description: 'Null is a group. With no columns there is always one row.' }),
  values: z.array(value).default([]).meta({ title: 'Values', description: 'Every function skips nulls.' }),
  method: groupingMethod,
});

function resultColumn(surroundings: Surroundings, wanted: AggregateValue, at: number, isGrouped: boolean): Column {
  const { name, function: fn } = wanted;
  const source = wanted.column === undefined ? undefined : columnNamed(surroundings.input('in').columns, wanted.column);
  const fault = (key: string, message: string) => surroundings.fault(['values', at, key], message);
  if (wanted.separator !== undefined && fn !== 'list') fault('separator', `has no meaning for ${fn}. Remove it.`);
  // One value has no sample deviation.
  const nullable = !fn.startsWith('count') && (!isGrouped || fn === 'stddev' || source?.nullable);
  return derived(name, resultType(fn, source, wanted.type, fault), nullable);
}

function dependsOnOrder({ function: fn, column = '' }: AggregateValue): string | undefined {
  if (fn === 'list') return `lists \`${column}\` as its rows come`;
  return fn === 'first' || fn === 'last' ? `takes the ${fn} \`${column}\`` : undefined;
}

/** The last bits of such a sum depend on the order of its terms, so it cannot be made of parts that timing decides. */
function sumsDoubles({ function: fn, column }: AggregateValue, input: readonly Column[]): boolean {
  return (fn === 'sum' || fn === 'avg') && input.some(({ name, type }) => name === column && type === 'double');
}

export const aggregate = defineComponent({
  name: 'aggregate',
  title: 'Aggregate',
  family: 'transform',
  description: 'Gives one row per group, with counts, sums and other values.',
  aliases: ['tAggregateRow', 'tAggregateSortedRow', 'Aggregator', 'Group by'],
  icon: 'sigma',
  settings,
  initial: { groupBy: [], values: [] },
  inputs: [IN],
  outputs: [OUT],
  summary: ({ groupBy }) => (groupBy.length > 0 ? `by ${groupBy.join(', ')}` : 'all rows'),

  resolve({ groupBy, values, method }, surroundings) {
    const { name: link, columns: inputColumns } = surroundings.input('in');
    const isGrouped = groupBy.length > 0;
    const sorted = isGrouped && method === 'sorted';
    const columns = [
      ...groupBy.map((name) => columnNamed(inputColumns, name)),
      ...values.map((wanted, at) => resultColumn(surroundings, wanted, at, isGrouped)),
    ];
    if (columns.length === 0) surroundings.fault(['values'], 'is empty, and so is `groupBy`. Give it at least one.');
    refuseRepeats(surroundings, namesOf(columns), (at) =>
      at < groupBy.length ? ['groupBy', at] : ['values', at - groupBy.length, 'name'],
    );

    const requires: Requirement[] = isGrouped ? [{ kind: 'groups', link, keys: groupBy, sorted }] : [];
    const because = values.map(dependsOnOrder).find(Boolean);
    if (because) requires.push({ kind: 'arrival-order', link, because });

    return {
      shape: sorted ? 'per-row' : 'blocking',
      sequential: !isGrouped,
      inPool: sorted || values.some((one) => sumsDoubles(one, inputColumns)) ? undefined : 'sorts',
      outputs: { out: columns },
      requires,
      provides: { out: { kind: 'grouped', link, keys: groupBy } },
      emit(emitter) {
        const state = emitter.name();
        const [input, out] = [emitter.input(link), emitter.output('out')];
        const own = settingsObject(
          {
            node: emitter.node,
            input: input.columns(),
            output: out.columns(),
            onGroup: out.handler,
            ...(!sorted && poolSetting(emitter)),
          },
          { groupBy, values: values.map((one) => ({ ...one, type: undefined })), ...(sorted && sortedInput(input)) },
        );
        const create = `${emitter.use(sorted ? 'sortedAggregate' : 'hashAggregate')}<${input.type}, ${out.type}>`;
        const end = `await ${state}.finish(stage);`;
        return {
          comment: isGrouped ? `group by ${groupBy.join(', ')}` : 'aggregate all rows',
          setup: `const ${state} = ${create}(subjob, ${own});`,
          onRow: { [link]: `${state}.add(${input.row});` },
          ...(sorted ? { finish: end } : { drive: end }),
        };
      },
    };
  },
});
