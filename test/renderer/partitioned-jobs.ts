// Small jobs whose partitioning goes wrong, with their data.

const lines = (...rows: string[]) => `${rows.join('\n')}\n`;
const byBook = [{ column: 'book_id' }];

function reader(path: string, columns: Record<string, string>) {
  return { component: 'read-csv', path, columns: Object.entries(columns).map(([name, type]) => ({ name, type })) };
}

/** Round robin against modulus: on two partitions, four of the eight pairs are lost. */
export const libraryJoin = {
  millrace: 1,
  description: 'Who has borrowed which book',
  parallel: { partitions: 2 },
  nodes: {
    readBooks: reader('books.csv', { book_id: 'int', title: 'string' }),
    readLoans: reader('loans.csv', { book_id: 'int', borrower: 'string' }),
    match: { component: 'join', kind: 'inner', keys: ['book_id'] },
    save: { component: 'write-csv', path: 'borrowed.csv' },
  },
  links: {
    books: { from: 'readBooks', to: 'match.left', partition: { method: 'round-robin' }, sort: byBook },
    loans: { from: 'readLoans', to: 'match.right', partition: { method: 'modulus', keys: ['book_id'] }, sort: byBook },
    borrowed: { from: 'match', to: 'save' },
  },
  layout: { readBooks: [0, 0], readLoans: [0, 150], match: [330, 75], save: [610, 114] },
};

export const libraryData = {
  'books.csv': lines(
    'book_id,title',
    '4,Faust',
    '1,Emma',
    '7,Ulysses',
    '2,Dracula',
    '8,Solaris',
    '3,Walden',
    '5,Ivanhoe',
    '6,Heidi',
  ),
  'loans.csv': lines('book_id,borrower', '6,Ada', '3,Ben', '8,Cem', '1,Dora', '5,Emil', '2,Fay', '7,Gus', '4,Hana'),
};

export function shopTotals(partition?: object) {
  return {
    millrace: 1,
    nodes: {
      readSales: reader('sales.csv', { shop: 'int', item: 'string', qty: 'int' }),
      total: { component: 'aggregate', groupBy: ['shop'], values: [{ name: 'qty', function: 'sum', column: 'qty' }] },
      save: { component: 'write-csv', path: 'totals.csv' },
    },
    links: { sales: { from: 'readSales', to: 'total', partition }, totals: { from: 'total', to: 'save' } },
  };
}

export const fewSales = {
  'sales.csv': lines('shop,item,qty', '1,pen,1', '1,ink,2', '2,pen,4', '2,pen,8', '1,pen,16', '3,ink,32'),
};

/** Shop 3 has 16,000 sales, and shops 100 to 139 have 100 each. */
export const skewedSales = {
  'sales.csv': `shop,item,qty\n${Array.from({ length: 20_000 }, (_, at) => `${at % 5 ? 3 : 100 + ((at / 5) % 40)},pen,1\n`).join('')}`,
};
