// One workload in Polars, run in the data's folder: `polars.mjs WORKLOAD OUTPUT THREADS ENGINE`.

import { createRequire } from 'node:module';
import type Polars from 'nodejs-polars';
import type { DataType, LazyDataFrame } from 'nodejs-polars';

const [workload = '', output = '', threads = '', engine = ''] = process.argv.slice(2);
// Polars reads this as it loads.
process.env.POLARS_MAX_THREADS = threads;
const load: (name: 'nodejs-polars') => typeof Polars = createRequire(import.meta.url);
const pl = load('nodejs-polars');

const [int, text, date, money] = [pl.Int64, pl.Utf8, pl.Date, pl.Decimal(10, 2)];
const ORDERS = {
  id: int,
  customer_id: int,
  day: date,
  status: text,
  product: text,
  quantity: int,
  price: money,
  note: text,
};
const SHIPMENTS = {
  shipment_id: int,
  order_id: int,
  shipped: date,
  carrier: text,
  parcels: int,
  fee: money,
  remark: text,
};
const CUSTOMERS = { id: int, name: text, country: text, segment: text };

const csv = (name: string, schema: Record<string, DataType>) => pl.scanCSV(`${name}.csv`, { schema });
const total = pl.col('quantity').mul(pl.col('price'));

const QUERIES: Record<string, () => LazyDataFrame> = {
  transform: () =>
    csv('orders', ORDERS)
      .filter(pl.col('status').neq(pl.lit('cancelled')))
      .select('id', 'customer_id', 'day', 'product', total.alias('total'), 'note'),
  enrich: () =>
    csv('orders', ORDERS)
      .join(csv('customers', CUSTOMERS), { leftOn: 'customer_id', rightOn: 'id' })
      .groupBy(['country', 'product'])
      .agg(pl.len().alias('orders'), pl.col('price').sum().alias('prices'), total.sum().alias('revenue'))
      .sort(['country', 'product']),
  sort: () => csv('orders', ORDERS).sort(['product', 'id'], [false, true]),
  join: () =>
    csv('orders', ORDERS)
      .join(csv('shipments', SHIPMENTS), { leftOn: 'id', rightOn: 'order_id' })
      .sort(['id', 'shipment_id']),
  'join-sorted': () =>
    csv('orders-sorted', ORDERS).join(csv('shipments-sorted', SHIPMENTS), {
      leftOn: 'id',
      rightOn: 'order_id',
      maintainOrder: 'left_right',
    }),
};

const query = QUERIES[workload];
if (query === undefined) throw new Error(`There is no query for "${workload}".`);
if (engine !== 'streaming' && engine !== 'in-memory') throw new Error(`Polars has no engine "${engine}".`);
query().sinkCSV(output).collectSync({ engine });
