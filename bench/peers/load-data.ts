// Has the MySQL server read a file by itself: `load-data.mjs URL FILE`.

import { createConnection } from 'mysql2/promise';

const [url = '', file = ''] = process.argv.slice(2);
const connection = await createConnection(url);
await connection.query(
  `load data infile ? into table orders character set utf8mb4
    fields terminated by ',' optionally enclosed by '"' escaped by '' ignore 1 lines
    (id, customer_id, day, status, product, quantity, price, @note) set note = nullif(@note, '')`,
  [file],
);
await connection.end();
