import { expect, test } from 'vitest';
import { lineageOf } from '../../../codegen/references/lineage.ts';
import { jobSchema } from '../../../model/job.ts';
import { job, output, read } from '../../support/job-parts.ts';

const sales = jobSchema.parse(
  job(
    {
      load: read('orders.csv', 'id int', 'qty int', 'item int'),
      prices: read('prices.csv', 'item int', 'price int'),
      notes: read('notes.csv', 'item int', 'sum int'),
      enrich: {
        component: 'map',
        lookups: [{ link: 'priced', join: 'inner', keys: [{ column: 'item', value: 'orders.item' }] }],
        vars: [{ name: 'total', value: 'orders.qty * priced.price' }],
        outputs: [
          output('out', ['item = orders.item', 'total int = vars.total']),
          output('ids', ['total = orders.id']),
        ],
      },
      add: { component: 'aggregate', groupBy: ['item'], values: [{ name: 'sum', function: 'sum', column: 'total' }] },
      match: { component: 'join', keys: ['item'] },
    },
    {
      orders: 'load > enrich.main',
      copy: 'load > copy.csv',
      priced: 'prices > enrich.lookup',
      rich: 'enrich.out > add',
      ids: 'enrich.ids > ids.csv',
      noted: 'notes > match.left',
      sums: 'add > match.right',
      done: 'match > out.csv',
    },
  ),
);

test('a column is followed back through a join, an aggregate and a variable', () => {
  expect(lineageOf(sales, { link: 'done', column: 'sums_sum' }).links).toEqual({
    orders: ['qty'],
    priced: ['price'],
    rich: ['total'],
    sums: ['sum'],
    done: ['sums_sum'],
  });
});

test('it is followed on to every writer, without the columns that it only meets', () => {
  expect(lineageOf(sales, { link: 'orders', column: 'qty' })).toEqual({
    nodes: ['load', 'enrich', 'save_copy', 'add', 'match', 'save_done'],
    links: { orders: ['qty'], copy: ['qty'], rich: ['total'], sums: ['sum'], done: ['sums_sum'] },
  });
});

test("a join's key comes from both sides", () => {
  expect(Object.keys(lineageOf(sales, { link: 'done', column: 'item' }).links)).toEqual([
    'orders',
    'rich',
    'noted',
    'sums',
    'done',
  ]);
});

test('a column that does not exist has none', () => {
  expect(lineageOf(sales, { link: 'done', column: 'nothing' })).toEqual({ nodes: [], links: {} });
});
