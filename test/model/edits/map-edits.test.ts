import { describe, expect, it } from 'vitest';
import { draftOf } from '../../../model/edits/map-draft.ts';
import {
  addBlank,
  addVariables,
  listLookups,
  mapByName,
  mapColumns,
  moveItems,
  removeItems,
  setKey,
  withColumnsAdded,
} from '../../../model/edits/map-edits.ts';
import type { Job } from '../../../model/job.ts';
import { JOINED, ordersJob } from '../../support/orders-map.ts';

const NODE = 'enrich';
const INPUTS = new Map([
  ['orders', ['order_id', 'customer_id', 'name', 'Ship to']],
  ['customers', ['id', 'name', 'Région']],
]);

const output = (name: string, ...columns: string[]) => ({
  name,
  columns: columns.map((column) => ({ name: column, value: '' })),
});
const pairs = (job: Job, at = 0) =>
  draftOf(job, NODE).outputs[at]?.columns.map(({ name, value }) => `${name}=${value}`);
const of = (row: string, column: string) => ({ row, column });

describe('reading a map', () => {
  it('keeps the index of every item, whatever its shape', () => {
    const draft = draftOf(
      ordersJob({ vars: 'none', outputs: [7, { name: 'b', catches: 'x', columns: [null] }] }),
      NODE,
    );
    expect(draft.vars).toEqual([]);
    expect(draft.outputs).toEqual([
      { name: '', columns: [] },
      { name: 'b', columns: [{ name: '', value: '' }] },
    ]);
  });

  it('shows a lookup link that has no entry, and lists it at that same place', () => {
    const job = ordersJob({ lookups: [{ link: 'gone', keys: [] }] });
    expect(draftOf(job, NODE).lookups.map(({ link }) => link)).toEqual(['gone', 'customers']);
    expect(listLookups(job, NODE).nodes[NODE]?.lookups).toEqual([
      { link: 'gone', keys: [] },
      { link: 'customers', keys: [] },
    ]);
  });
});

describe('editing a map', () => {
  it('maps columns at a position, under names that are free', () => {
    const job = ordersJob({ outputs: [output('sales', 'name', 'z')] });
    expect(pairs(mapColumns(job, NODE, 0, [of('customers', 'name'), of('orders', 'Ship to')], 1))).toEqual([
      'name=',
      'customers_name=customers.name',
      'Ship to=orders["Ship to"]',
      'z=',
    ]);
  });

  it('names variables with identifiers', () => {
    const job = addVariables(ordersJob({}), NODE, [of('orders', 'Ship to'), of('a', 'shipTo'), of('a', '2024')]);
    expect(draftOf(addBlank(job, NODE, ['vars'], 'variable'), NODE).vars.map(({ name }) => name)).toEqual([
      'shipTo',
      'shipTo2',
      'variable',
      'variable2',
    ]);
  });

  it('gives a column one key at most', () => {
    const job = setKey(setKey(ordersJob({ lookups: [JOINED] }), NODE, 0, 'id', 'orders.qty'), NODE, 0, 'name', '""');
    expect(draftOf(job, NODE).lookups[0]?.keys).toEqual([
      { column: 'id', value: 'orders.qty' },
      { column: 'name', value: '""' },
    ]);
  });

  it('moves scattered items together', () => {
    const job = ordersJob({ outputs: [output('sales', 'a', 'b', 'c', 'd', 'e')] });
    expect(pairs(moveItems(job, NODE, ['outputs', 0, 'columns'], [0, 2], 4))?.join('')).toBe('b=d=a=c=e=');
  });

  it('keeps a link on an output that moves, and removes it with the output', () => {
    const job = ordersJob({ outputs: [output('sales'), output('rest')] });
    expect(moveItems(job, NODE, ['outputs'], [0], 2).links?.sales?.from).toBe('enrich.sales');
    expect(removeItems(job, NODE, ['outputs'], [0]).links).not.toHaveProperty('sales');
  });

  it.each([
    ['', 'a.x'],
    ['a.y *', 'a.y * a.x'],
    ['Math.abs(', 'Math.abs(a.x'],
    ['a.y ', 'a.y + a.x'],
  ])('adds a column to `%s`', (source, expected) => {
    expect(withColumnsAdded(source, [of('a', 'x')], ' + ')).toBe(expected);
  });
});

describe('mapping by name', () => {
  it('fills only empty expressions, from loosely matched names, with the main row first', () => {
    const { columns } = output('sales', 'OrderID', 'ship_to', 'region', 'name', 'other', 'total');
    const outputs = [{ name: 'sales', columns: [...columns, { name: 'id', value: '1' }] }];
    const job = ordersJob({ lookups: [JOINED], vars: [{ name: 'total', value: '1' }], outputs });
    const mapped = mapByName(job, NODE, INPUTS);
    expect(mapped.count).toBe(5);
    expect(pairs(mapped.job)).toEqual([
      'OrderID=orders.order_id',
      'ship_to=orders["Ship to"]',
      'region=customers.Région',
      'name=orders.name',
      'other=',
      'total=vars.total',
      'id=1',
    ]);
  });

  it('gives an empty output the columns that it can read, without the keys', () => {
    const outputs = [output('sales'), { ...output('unknown'), catches: 'unmatched' }];
    const { job } = mapByName(ordersJob({ lookups: [JOINED], outputs }), NODE, INPUTS);
    expect(pairs(job)?.slice(4)).toEqual(['customers_name=customers.name', 'Région=customers.Région']);
    expect(pairs(job, 1)).toEqual(pairs(job)?.slice(0, 4));
  });
});
