// Short ways to write the jobs of these tests.

const int = (name: string) => ({ name, type: 'int' });

export const read = (path = 'in.csv', more = {}) => ({
  component: 'read-csv',
  path,
  columns: [int('a'), int('b'), int('v')],
  ...more,
});
export const write = (path = 'out.csv') => ({ component: 'write-csv', path });
export const pass = (more = {}) => ({ component: 'filter', condition: 'row.v >= 0', ...more });
export const sortBy = (...columns: string[]) => ({ component: 'sort', keys: by(...columns) });
export const sum = (groupBy: string[], more = {}) => ({
  component: 'aggregate',
  groupBy,
  values: [{ name: 'v', function: 'sum', column: 'v' }],
  ...more,
});
export const dedupe = (keys: string[], more = {}) => ({ component: 'dedupe', keys, ...more });
export const join = (keys: unknown[], kind = 'inner') => ({ component: 'join', kind, keys });

/** `columns` maps each output name to its expression. */
export function map(columns: Record<string, string>, lookups: object[] = []) {
  const typed = Object.entries(columns).map(([name, value]) => ({
    name,
    value,
    ...(!/^\w+\.\w+$/.test(value) && { type: 'int' }),
  }));
  return { component: 'map', lookups, outputs: [{ name: 'out', columns: typed }] };
}

export const by = (...columns: string[]) =>
  columns.map((column) => (column.startsWith('-') ? { column: column.slice(1), order: 'desc' } : { column }));
export const deal = (method: string, ...keys: string[]) => ({
  partition: keys.length > 0 ? { method, keys } : { method },
});
export const collect = (method: string, ...keys: string[]) => ({
  collect: keys.length > 0 ? { method, keys: by(...keys) } : { method },
});

/** A reader, the given nodes `n1`, `n2`… and a writer. The links are `l1`, `l2`…; an object that is no node sets the next. */
export function chain(steps: object[], parallel = {}, reader = read()) {
  const [nodes, links] = [{ n0: reader }, {}];
  let settings = {};
  for (const step of [...steps, write()]) {
    if (!('component' in step)) {
      settings = step;
      continue;
    }
    const number = Object.keys(nodes).length;
    nodes[`n${number}`] = step;
    links[`l${number}`] = { from: `n${number - 1}`, to: `n${number}`, ...settings };
    settings = {};
  }
  return { millrace: 1, parallel, nodes, links };
}

const PORTS = {
  join: ['left', 'right'],
  'change-capture': ['before', 'after'],
  map: ['main', 'lookup'],
  union: ['in', 'in'],
};

/** Two chains that meet in the node `pair` by the links `l` and `r`, and a third chain from there to a writer. */
export function meeting(node, left: object[], right: object[], after: object[] = [], parallel = {}) {
  const [nodes, links] = [{}, {}];
  function add(steps, prefix, first, last) {
    const part = chain(steps, {}, read(`${prefix}.csv`));
    const names = Object.keys(part.nodes);
    const renamed = (name) => (name === 'n0' ? first : name === names.at(-1) ? last : undefined) ?? prefix + name;
    for (const name of names) if (renamed(name) === prefix + name) nodes[prefix + name] = part.nodes[name];
    for (const [name, link] of Object.entries(part.links)) {
      links[last && link.to === names.at(-1) ? prefix : prefix + name] = {
        ...link,
        from: renamed(link.from),
        to: renamed(link.to),
      };
    }
  }
  add(left, 'l', undefined, `pair.${PORTS[node.component][0]}`);
  add(right, 'r', undefined, `pair.${PORTS[node.component][1]}`);
  nodes.pair = node;
  add(after, 'o', 'pair', undefined);
  return { millrace: 1, parallel, nodes, links };
}

/** `a,b,v`, with `v` counting the rows. */
export function rows(count: number, valuesOf: (v: number) => [a: number, b: number]): string[] {
  return ['a,b,v', ...Array.from({ length: count }, (_unused, v) => [...valuesOf(v), v].join())];
}
