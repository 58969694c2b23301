// A small project with a map, for the tests of its editor and its routes.

import type { Job } from '../../model/job.ts';

export const ORDER_FILES = {
  'orders.csv': [
    'order_id,customer_id,qty,price,note,Ship to',
    '1001,77,3,19.99,,Bonn',
    '1002,12,0,5.00,<b>gift</b>,Lyon',
    '1003,99,2,7.50,rush,Oslo',
    '',
  ].join('\n'),
  'customers.csv': 'id,name,country\n12,Ada,fr\n77,"Ng, Li",de\n',
};

export const JOINED = { link: 'customers', join: 'inner', keys: [{ column: 'id', value: 'orders.customer_id' }] };

/** The map's first output is written to out.csv. */
export function ordersJob(settings: object): Job {
  return {
    millrace: 1,
    nodes: {
      readOrders: {
        component: 'read-csv',
        path: 'orders.csv',
        columns: [
          { name: 'order_id', type: 'int' },
          { name: 'customer_id', type: 'int' },
          { name: 'qty', type: 'int' },
          { name: 'price', type: 'decimal(8,2)' },
          { name: 'note', type: 'string', nullable: true },
          { name: 'Ship to', type: 'string' },
        ],
      },
      readCustomers: {
        component: 'read-csv',
        path: 'customers.csv',
        columns: [
          { name: 'id', type: 'int' },
          { name: 'name', type: 'string' },
          { name: 'country', type: 'string' },
        ],
      },
      enrich: { component: 'map', ...settings },
      save: { component: 'write-csv', path: 'out.csv' },
    },
    links: {
      orders: { from: 'readOrders', to: 'enrich.main' },
      customers: { from: 'readCustomers', to: 'enrich.lookup' },
      sales: { from: 'enrich', to: 'save' },
    },
  };
}
