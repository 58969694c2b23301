import { expect, it } from 'vitest';
import { linkName, nameFault } from '../../../model/edits/names.ts';

it.each([
  ['readCustomers', 'out', undefined, 'customers'],
  ['read_orders', 'out', undefined, 'orders'],
  ['readCustomers', 'reject', undefined, 'customersRejects'],
  ['readCsv2', 'out', 'C:\\data\\Sales 2024.csv', 'sales2024'],
  ['readCsv', 'out', 'data/2024.csv', 'readCsvRows'],
  ['ready', 'out', undefined, 'readyRows'],
  ['match', 'unknown', undefined, 'unknown'],
  ['readCities', 'out', undefined, 'cities2'],
  ['readClass', 'out', undefined, 'class2'],
  ['readContext', 'out', undefined, 'context2'],
  ['readPrevious', 'out', undefined, 'previous2'],
])('a link from %s.%s that reads %s is named %s', (node, port, path, name) => {
  expect(linkName({ node, port, path, component: 'read-csv' }, ['cities'])).toBe(name);
});

it('accepts only free identifiers as names', () => {
  expect(nameFault('größe', [])).toBeUndefined();
  for (const name of ['', '2nd', 'a.b', '__proto__', 'taken']) expect(nameFault(name, ['taken'])).toBeDefined();
});
