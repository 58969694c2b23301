// Seeded random jobs: graphs of every row component, with branches that rejoin, and small data with many ties and nulls.

import { mix } from '../../runtime/rows/hash.ts';
import { MORE_STEPS } from './random-steps/index.ts';

export function randomSource(seed: number) {
  let state = mix(seed);
  const below = (limit: number) => mix((state = (state + 0x9e3779b9) | 0)) % limit;
  const pick = (items) => items[below(items.length)];
  const some = (items, most = 2) => {
    const left = [...items];
    return Array.from({ length: 1 + below(Math.min(most, items.length)) }, () => left.splice(below(left.length), 1)[0]);
  };
  return { below, pick, some, chance: (percent: number) => below(100) < percent };
}

/** Every flow has these. A join adds more, which only a map reads. */
const INTS = ['a', 'b', 'v'];
const KEYS = ['a', 'b', 's'];
const ALL = ['a', 'b', 's', 'v'];
const COLUMNS = [
  { name: 'a', type: 'int', nullable: true },
  { name: 'b', type: 'int' },
  { name: 's', type: 'string', nullable: true },
  { name: 'v', type: 'int' },
];

/** With `named`, links get random partitioners and collectors, and the job random parallel settings. */
export function randomJob(seed: number, named: boolean) {
  const { below, pick, some, chance } = randomSource(seed);
  const [nodes, links, files] = [{}, {}, {}];
  const flows = [];
  // A large job crosses batch ends. Its keys are wider apart, or its joins would explode.
  const isLarge = chance(3);

  const sortKeys = (columns = some(ALL)) =>
    columns.map((column) => ({ column, ...(chance(25) && { order: 'desc' }), ...(chance(15) && { nulls: 'last' }) }));
  const keys = (most = 2) => (isLarge ? ['a', 'b'] : some(KEYS, most));

  function addNode(component, settings, isSequential = chance(10)) {
    const name = `n${Object.keys(nodes).length}`;
    nodes[name] = { component, ...settings, ...(isSequential && { sequential: true }) };
    return name;
  }

  function give(from, fields = {}) {
    const flow = { from, extra: [], growth: 0, ...fields };
    flows.push(flow);
    return flow;
  }

  /** `wanted` are the keys that a careful user would choose, and `order` the sort, where it is not on just those. */
  function connect(flow, to, wanted = some(KEYS), order = undefined) {
    const name = `l${Object.keys(links).length}`;
    const link = { from: flow.from, to };
    const chosen = () => (chance(60) ? wanted : chance(50) ? some(wanted) : some(KEYS));
    if (named && chance(45) && nodes[to.split('.')[0]].sequential) {
      const method = pick(['ordered', 'round-robin', 'sort-merge']);
      link.collect = method === 'sort-merge' ? { method, keys: flow.order ?? sortKeys() } : { method };
    } else if (named && chance(45) && !nodes[to.split('.')[0]].sequential) {
      const method = pick([
        'round-robin',
        'hash',
        'hash',
        'hash',
        'modulus',
        'entire',
        'same',
        'same',
        'range',
        'random',
      ]);
      const ints = wanted.filter((key) => INTS.includes(key));
      const own = { hash: chosen, range: chosen, modulus: () => [ints[0] ?? pick(INTS)] }[method];
      link.partition = own ? { method, keys: own() } : { method };
    }
    if (chance(12))
      link.sort =
        named && chance(60)
          ? wanted.map((column) => ({ column }))
          : sortKeys(named ? undefined : wanted).map(({ column }) => ({ column }));
    if (link.sort && order && (!named || chance(60))) link.sort = order;
    links[name] = link;
    flow.isUsed = true;
    return name;
  }

  const take = (fits = (flow) => flow) => {
    const fitting = flows.filter((flow) => fits(flow));
    const unused = fitting.filter(({ isUsed }) => !isUsed);
    return pick(unused.length > 0 && chance(80) ? unused : fitting);
  };
  const isNarrow = ({ extra }) => extra.length === 0;
  const isSmall = ({ growth }) => growth < 2;

  function read() {
    const spread = isLarge ? 700 : 1 + below(6);
    const rows = Array.from({ length: isLarge ? 1500 + below(2000) : below(25) }, (_unused, at) => [
      chance(10) ? null : below(spread) - 2,
      below(3),
      pick([null, 'x', 'y', 'é', '😀']),
      at,
    ]);
    const isSorted = chance(25);
    if (isSorted) rows.sort(([a, b], [c, d]) => (a ?? -9) - (c ?? -9) || b - d);
    const path = `in${Object.keys(files).length}.csv`;
    files[path] = ['a,b,s,v', ...rows.map((row) => row.join(','))];
    give(
      addNode(
        'read-csv',
        { path, columns: COLUMNS, ...(isSorted && { sortedBy: [{ column: 'a' }, { column: 'b' }] }) },
        true,
      ),
    );
  }

  function dedupe(input, by = keys()) {
    const node = addNode('dedupe', { keys: by, keep: pick(['first', 'last']), method: pick(['hash', 'sorted']) });
    connect(input, node, by);
    if (chance(20)) give(`${node}.duplicates`, { ...input, from: `${node}.duplicates`, isUsed: false });
    return give(node, { extra: input.extra, growth: input.growth });
  }

  const STEPS = {
    filter() {
      const input = take();
      const node = addNode('filter', { condition: pick(['(row.v ?? 0) % 3 !== 1', 'row.b === 1', 'row.s !== null']) });
      connect(input, node);
      for (const port of some(['out', 'reject']))
        give(`${node}.${port}`, { extra: input.extra, growth: input.growth, order: input.order });
    },
    sort() {
      const [input, order] = [take(), sortKeys()];
      const node = addNode('sort', { keys: order });
      connect(
        input,
        node,
        order.map(({ column }) => column),
      );
      give(node, { extra: input.extra, growth: input.growth, order });
    },
    dedupe: () => dedupe(take()),
    aggregate() {
      const groupBy = chance(10) ? [] : keys();
      const values = ALL.filter((name) => !groupBy.includes(name)).map((name) => ({
        name,
        column: name,
        function: pick(['min', 'max', 'first', 'last', ...(name === 's' ? [] : ['sum', 'count', 'count-distinct'])]),
      }));
      const node = addNode(
        'aggregate',
        { groupBy, values, method: pick(['hash', 'sorted']) },
        groupBy.length === 0 || chance(10),
      );
      connect(take(), node, groupBy.length > 0 ? groupBy : undefined);
      give(node);
    },
    join() {
      const [leftKeys, left] = [keys(), take(isSmall)];
      const swaps = !isLarge && chance(20);
      const rightKeys = leftKeys.map((key) => (swaps ? ({ a: 'b', b: 'a' }[key] ?? key) : key));
      const pairs = leftKeys.map((key, at) => ({ left: key, right: rightKeys[at] }));
      const node = addNode('join', { kind: pick(['inner', 'inner', 'left', 'right', 'full']), keys: pairs });
      connect(left, `${node}.left`, leftKeys);
      const right = take((flow) => isNarrow(flow) && flow.growth === 0);
      const link = connect(right, `${node}.right`, rightKeys);
      const extra = INTS.filter((name) => !rightKeys.includes(name)).map((name) => `${link}_${name}`);
      give(node, { extra: [...left.extra, ...extra], growth: left.growth + 1 });
    },
    changeCapture() {
      const by = keys();
      const sides = [take(isNarrow), take(isNarrow)].map((flow) => (chance(95) ? dedupe(flow, by) : flow));
      const node = addNode('change-capture', { keys: by, keepCopies: chance(50) });
      connect(sides[0], `${node}.before`, by);
      connect(sides[1], `${node}.after`, by);
      give(node, { extra: ['change_code'] });
    },
    union() {
      const [node, by] = [addNode('union', {}), some(KEYS)];
      const inputs = Array.from({ length: 1 + below(3) }, () => take(isNarrow));
      for (const input of inputs) connect(input, node, by);
      give(node, { growth: Math.max(...inputs.map(({ growth }) => growth)) });
    },
    map() {
      const [node, input, by] = [addNode('map', {}), take(isSmall), keys()];
      const main = connect(input, `${node}.main`, by);
      const lookups = Array.from({ length: below(3) }, (_unused, at) => {
        const own = chance(70) ? by : keys();
        const match = pick(['first', 'last', 'unique', ...(at === 0 ? ['all'] : [])]);
        const source = take((flow) => flow.growth === 0);
        const link = connect(match === 'unique' && chance(95) ? dedupe(source, own) : source, `${node}.lookup`, own);
        const valueOf = (column) =>
          column !== 's' && chance(10) ? `(${main}.${column} ?? 0) + 1` : `${main}.${column}`;
        return {
          link,
          match,
          join: pick(['left', 'inner']),
          keys: own.map((column) => ({ column, value: valueOf(column) })),
        };
      });
      const columns = (rows) =>
        ALL.map((name) => {
          if (chance(65)) return { name, value: `${main}.${name}` };
          if (name === 's') return { name, value: `${pick(rows)}.s` };
          if (chance(30)) return { name, type: 'int', value: `(${main}.${name} ?? 0) % 2` };
          return { name, value: chance(50) ? `${pick(rows)}.${name}` : `${main}.${pick([...INTS, ...input.extra])}` };
        });
      const outputs = [{ name: 'out', columns: columns([main, ...lookups.map(({ link }) => link)]) }];
      if (chance(25)) outputs.push({ name: 'missed', catches: 'unmatched', columns: columns([main]) });
      Object.assign(nodes[node], { lookups, outputs });
      for (const { name } of outputs)
        give(`${node}.${name}`, { growth: input.growth + Number(lookups[0]?.match === 'all') });
    },
  };

  const drawing = { below, pick, some, chance, isLarge, nodes, keys, sortKeys, addNode, connect, give, take, dedupe };
  const columns = { INTS, KEYS, ALL, COLUMNS, isNarrow, isSmall };
  const steps = [STEPS, ...MORE_STEPS.map((stepsOf) => stepsOf({ ...drawing, ...columns }))].flatMap(Object.values);

  for (let readers = 1 + below(3); readers > 0; readers--) read();
  for (let left = 1 + below(5); left > 0; left--) pick(steps)();
  const outputs = flows
    .filter(({ isUsed }) => !isUsed)
    .map((flow, at) => {
      connect(flow, addNode('write-csv', { path: `out${at}.csv` }, true));
      return `out${at}.csv`;
    });

  const parallel = named
    ? { insertPartitioning: chance(90), sorts: pick(['insert', 'insert', 'insert', 'insert', 'check', 'trust']) }
    : {};
  return { job: { millrace: 1, parallel, nodes, links }, files, outputs };
}
