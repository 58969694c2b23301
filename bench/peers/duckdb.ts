// One workload in DuckDB, run in the data's folder: `duckdb.mjs WORKLOAD OUTPUT THREADS`.

import { tmpdir } from 'node:os';
import path from 'node:path';
import { DuckDBInstance } from '@duckdb/node-api';

const ORDERS = `id: 'bigint', customer_id: 'bigint', day: 'date', status: 'varchar', product: 'varchar',
  quantity: 'bigint', price: 'decimal(10,2)', note: 'varchar'`;
const SHIPMENTS = `shipment_id: 'bigint', order_id: 'bigint', shipped: 'date', carrier: 'varchar', parcels: 'bigint',
  fee: 'decimal(10,2)', remark: 'varchar'`;
const CUSTOMERS = `id: 'bigint', name: 'varchar', country: 'varchar', segment: 'varchar'`;
const VOUCHERS = `code: 'bigint', points: 'bigint'`;

const csv = (name: string, columns: string) =>
  `read_csv('${name}.csv', auto_detect = false, header = true, quote = '"', escape = '"', columns = {${columns}})`;
const orders = csv('orders', ORDERS);
const numberedOrders = `(select *, row_number() over () as line from ${orders})`;

/** Without the cast the product has 128 bits, and is slower to compute and to write. */
const TOTAL = 'quantity::decimal(8,0) * price';

const join = (suffix: string) => `select o.*, s.* exclude (order_id)
  from ${csv(`orders${suffix}`, ORDERS)} o join ${csv(`shipments${suffix}`, SHIPMENTS)} s on id = order_id
  order by id, shipment_id`;

const QUERIES: Record<string, string> = {
  transform: `select id, customer_id, day, product, ${TOTAL} as total, note from ${orders} where status <> 'cancelled'`,
  enrich: `select country, product, count(*) as orders, sum(price) as prices, sum(${TOTAL}) as revenue
    from ${orders} o join ${csv('customers', CUSTOMERS)} c on customer_id = c.id
    group by all order by country, product`,
  sort: `from ${orders} order by product, id desc`,
  join: join(''),
  'join-sorted': join('-sorted'),
  aggregate: `select customer_id, day, count(*) as orders, sum(price) as prices from ${orders}
    group by all order by customer_id, day`,
  dedupe: `select * exclude (line) from ${numberedOrders}
    qualify line = min(line) over (partition by customer_id, day) order by line`,
  lookup: `select id, points from ${numberedOrders} left join ${csv('vouchers', VOUCHERS)} on code = id * 3
    order by line`,
};

const [workload = '', output = '', threads = ''] = process.argv.slice(2);
const query = QUERIES[workload];
if (query === undefined) throw new Error(`There is no query for "${workload}".`);

const instance = await DuckDBInstance.create(':memory:', {
  threads,
  autoinstall_known_extensions: 'false',
  temp_directory: path.join(tmpdir(), `millrace-bench-duckdb-${process.pid}`),
});
const connection = await instance.connect();
await connection.run(`copy (${query}) to '${output.replaceAll("'", "''")}' (format csv, header)`);
