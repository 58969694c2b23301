// A job with a lookup, rejects, an aggregate and two writers.

export const ORDER_COLUMNS = [
  { name: 'id', type: 'int' },
  { name: 'city', type: 'string', nullable: true },
  { name: 'price', type: 'decimal(8,2)' },
];

export const orderJob = {
  millrace: 1,
  nodes: {
    readOrders: { component: 'read-csv', path: 'orders.csv', columns: ORDER_COLUMNS },
    readCities: {
      component: 'read-csv',
      path: 'cities.csv',
      columns: [
        { name: 'city', type: 'string' },
        { name: 'land', type: 'string' },
      ],
    },
    enrich: {
      component: 'map',
      lookups: [{ link: 'cities', keys: [{ column: 'city', value: 'orders.city' }] }],
      outputs: [
        {
          name: 'sales',
          columns: [
            { name: 'id', value: 'orders.id' },
            { name: 'land', value: 'cities.land' },
            { name: 'price', type: 'decimal(8,2)', value: 'orders.price * 2' },
          ],
        },
      ],
    },
    total: { component: 'aggregate', groupBy: ['land'], values: [{ name: 'sum', function: 'sum', column: 'price' }] },
    save: { component: 'write-db', url: 'sqlite:out/shop.db', table: 'totals' },
    saveBad: { component: 'write-csv', path: 'out/bad.csv' },
  },
  links: {
    orders: { from: 'readOrders', to: 'enrich.main' },
    cities: { from: 'readCities', to: 'enrich.lookup' },
    sales: { from: 'enrich', to: 'total' },
    totals: { from: 'total', to: 'save' },
    bad: { from: 'readOrders.reject', to: 'saveBad' },
  },
};

export const orderData = {
  'orders.csv': 'id,city,price\n1,Bonn,0.10\n2,Lyon,2.50\nthree,Bonn,1\n4,,4.00\n5,Bonn,0.30\n',
  'cities.csv': 'city,land\nBonn,DE\nLyon,FR\n',
};

/** The job with some nodes replaced or added. */
export function orderJobWith(nodes: object, links: object = {}, rest: object = {}) {
  return { ...orderJob, ...rest, nodes: { ...orderJob.nodes, ...nodes }, links: { ...orderJob.links, ...links } };
}

export function numbered(header: string, rows: number, line: (at: number) => string): string {
  return `${header}\n${Array.from({ length: rows }, (_unused, at) => line(at)).join('\n')}\n`;
}
