// tJoin: a map with one lookup. It copies the main row's columns by their places.

import type { Flow } from '../../conversion.ts';
import { blankOf } from '../../java/column-values.ts';
import type { JavaRow } from '../../java/scope.ts';
import type { Step } from '../../step.ts';
import { Unconvertible } from '../../unconvertible.ts';
import { columnNamed, orMissed, valueIn } from '../columns.ts';
import { outputColumn } from '../reshape.ts';
import { feedOf } from './feed.ts';
import { keyedLookup } from './keys.ts';
import { addMap, type Output } from './map-plan.ts';

/** Newer jobs write a lookup's column as `row2.name`. */
const bare = (name = '') => name.slice(name.lastIndexOf('.') + 1);

export function tJoin(step: Step): void {
  const { settings } = step;
  const [main, second] = [feedOf(step), step.inputs[1]];
  if (second === undefined) throw new Unconvertible('It has no lookup. Link one to it in Talend.');
  const [isInner, takesColumns] = [settings.flag('USE_INNER_JOIN'), settings.flag('USE_LOOKUP_COLS')];
  const keys = settings.table('JOIN_KEY').map((key) => ({
    column: columnNamed(second.columns, bare(key.LOOKUP_COLUMN)),
    value: valueIn(main, columnNamed(main.columns, bare(key.INPUT_COLUMN))),
  }));
  if (keys.length === 0) throw new Unconvertible('It has no key. Give it one in Talend.');
  const { feed, ...keyed } = keyedLookup(step, feedOf(step, second), keys, { ignoresZeros: false, above: [main] });
  const taken = new Map(settings.table('LOOKUP_COLS').map((one) => [one.OUTPUT_COLUMN, bare(one.LOOKUP_COLUMN)]));
  const own = step.columns().map(({ name }) => name);

  function outputOf(flow: Flow, lookup?: JavaRow): Output {
    const columns = flow.columns.map((column) => {
      const [name, source] = [
        taken.get(column.name),
        own.includes(column.name) && main.columns[own.indexOf(column.name)],
      ];
      if (name === undefined) return outputColumn(column, source ? valueIn(main, source) : blankOf(column), [main]);
      return outputColumn(column, lookup ? valueIn(lookup, columnNamed(lookup.columns, name)) : blankOf(column), [
        feed,
      ]);
    });
    return { flow, columns };
  }
  const found = isInner ? feed : orMissed(feed);
  addMap(step, main, {
    lookups: [{ feed, join: isInner ? 'inner' : 'left', match: 'last', ...keyed }],
    outputs: [
      ...step.outputs('FLOW').map((flow) => outputOf(flow, takesColumns ? found : undefined)),
      ...step.outputs('REJECT').map((flow): Output => ({ catches: 'unmatched', ...outputOf(flow) })),
    ],
  });
}
