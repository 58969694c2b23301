import type { Job } from '../model/job.ts';

export interface Variant {
  /** Each has seven nodes. */
  readonly blocks: number;
  /** A number in one expression. */
  readonly threshold: number;
  /** Further columns of the first reader, which reach every node. */
  readonly added: readonly string[];
  /** The length of a text column that every map reads. */
  readonly noteLength: number;
  /** How many joins are partitioned wrongly. Each gives a warning, whose fixes are tried. */
  readonly wrongJoins: number;
}

/** One subjob: a reader, then blocks of a filter, a map with a lookup, a join, a dedupe and a sort, then a writer. */
export function largeJob({ blocks, threshold, added, noteLength, wrongJoins }: Variant): Job {
  const ints = (...names: readonly string[]) => names.map((name) => ({ name, type: 'int' }));
  const own = [...ints('id', 'qty', 'shop', 'day', ...added), { name: 'note', type: `string(${noteLength})` }];
  const nodes: Job['nodes'] = {
    read: { component: 'read-csv', path: 'in.csv', columns: [...own, { name: 'price', type: 'decimal(12,2)' }] },
  };
  const links: NonNullable<Job['links']> = {};
  let last = 'read';
  for (let block = 0; block < blocks; block++) {
    const [main, rates] = [`kept${block}`, `rates${block}`];
    const columns = [
      ...own.map(({ name }) => ({ name, value: `${main}.${name}` })),
      {
        name: 'price',
        type: 'decimal(12,2)',
        value: `${main}.note === "" ? 0 : ${main}.price * (${rates}.rate ?? ${block})`,
      },
    ];
    const lookups = [{ link: rates, keys: [{ column: 'shop', value: `${main}.shop` }] }];
    Object.assign(nodes, {
      [`filter${block}`]: { component: 'filter', condition: `row.qty > ${block === 3 ? threshold : block}` },
      [`readRates${block}`]: { component: 'read-csv', path: 'rates.csv', columns: ints('shop', 'rate') },
      [`map${block}`]: { component: 'map', lookups, outputs: [{ name: 'out', columns }] },
      [`readIds${block}`]: { component: 'read-csv', path: 'ids.csv', columns: ints('id') },
      [`join${block}`]: { component: 'join', keys: ['id'] },
      [`dedupe${block}`]: { component: 'dedupe', keys: ['id'] },
      [`sort${block}`]: { component: 'sort', keys: [{ column: 'day' }] },
    });
    const wrongly = (method: string) => (block < wrongJoins ? { partition: { method } } : {});
    Object.assign(links, {
      [`in${block}`]: { from: last, to: `filter${block}` },
      [main]: { from: `filter${block}`, to: `map${block}.main` },
      [rates]: { from: `readRates${block}`, to: `map${block}.lookup` },
      [`priced${block}`]: { from: `map${block}`, to: `join${block}.left`, ...wrongly('round-robin') },
      [`ids${block}`]: { from: `readIds${block}`, to: `join${block}.right`, ...wrongly('random') },
      [`joined${block}`]: { from: `join${block}`, to: `dedupe${block}` },
      [`unique${block}`]: { from: `dedupe${block}`, to: `sort${block}` },
    });
    last = `sort${block}`;
  }
  nodes.save = { component: 'write-csv', path: 'out.csv' };
  links.result = { from: last, to: 'save' };
  return { millrace: 1, nodes, links };
}
