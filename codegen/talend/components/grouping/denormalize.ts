import { literal } from '../../../../components-lib/code.ts';
import type { JavaScope } from '../../java/scope.ts';
import { computed, type JavaValue } from '../../java/values.ts';
import type { TalendColumn } from '../../schema.ts';
import type { Pipe, Step } from '../../step.ts';
import { Unconvertible } from '../../unconvertible.ts';
import { columnNamed } from '../columns.ts';
import { Aggregation } from './aggregation.ts';
import { countedRows } from './declared-count.ts';
import { noteHashOrder } from './hash-order.ts';
import { bracketed, listable, patterned } from './values.ts';

interface Listing {
  readonly input: TalendColumn;
  readonly separator: string;
  readonly distinct: boolean;
  readonly nullText: string;
  /** For a date's pattern. */
  readonly scope: JavaScope;
}

export function tDenormalize(step: Step): void {
  const keys = convert(step, step.from(), 'hash');
  noteHashOrder(step, keys);
}

export function tDenormalizeSortedRow(step: Step): void {
  convert(step, countedRows(step), 'adjacent');
}

/** Gives the names of the keys, which are all columns that are not listed. */
function convert(step: Step, pipe: Pipe, method: 'hash' | 'adjacent'): string[] {
  const { columns } = step.input();
  const nullText = step.settings.flag('NULL_AS_EMPTY') ? '' : 'null';
  const listings = step.settings
    .table('DENORMALIZE_COLUMNS')
    .map(({ INPUT_COLUMN, DELIMITER = '', MERGE }): Listing => ({
      input: columnNamed(columns, INPUT_COLUMN),
      separator: step.constant(DELIMITER),
      distinct: MERGE === 'true',
      nullText,
      scope: step.scope(),
    }));
  const keys = columns.filter((column) => !listings.some(({ input }) => input === column));
  const plan = new Aggregation(step, keys, pipe);
  for (const output of step.columns()) {
    const key = keys.find(({ name }) => name === output.name);
    const listing = listings.find(({ input }) => input.name === output.name);
    plan.assign(output, () => (listing ? listed(plan, listing, output, method === 'adjacent') : key && plan.key(key)));
  }
  plan.finish(method);
  return keys.map(({ name }) => name);
}

function listed(plan: Aggregation, listing: Listing, output: TalendColumn, isSorted: boolean): JavaValue {
  const { input, separator, distinct, scope } = listing;
  const value = plan.read(input);
  const gather = (items: JavaValue, between: string, nullText = listing.nullText) =>
    plan.gather(
      { function: 'list', separator: between, distinct, nullText: value.mayBeNull ? nullText : undefined },
      items,
      'String',
    );
  if (output.type === 'List') return bracketed(gather(listable(value), ', '));
  if (output.type !== 'String')
    throw new Unconvertible(`It lists values in \`${output.name}\`, which is no String or List.`);

  if (distinct && input.type === 'Date') {
    // Dates that differ stay apart, even where their pattern hides it.
    const item = patterned(computed('item', 'Date'), input, scope).code;
    const written = `(item) => (item === "" ? ${literal(listing.nullText)} : ${item})`;
    return computed(`${gather(value, ',', '').code}.split(",").map(${written}).join(${literal(separator)})`, 'String');
  }
  const items = gather(patterned(value, input, scope), separator);
  if (!isSorted || !distinct || input.type !== 'String' || separator === '') return items;
  // tDenormalizeSortedRow puts no delimiter after an empty first value.
  const first = plan.gather({ function: 'first', keepNulls: value.mayBeNull }, value, 'String');
  return computed(`${first.code} === "" ? ${items.code}.slice(${separator.length}) : ${items.code}`, 'String');
}
