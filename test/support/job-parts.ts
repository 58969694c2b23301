// Short ways to write the jobs of tests.

import type { Column } from '../../model/values/column.ts';

export type Nodes = Record<string, object>;

/** From `name type`, with a `?` after a nullable one. */
export function columns(...specs: string[]): Column[] {
  return specs.map((spec) => {
    const [, name = '', type = '', mark] = /^(.*) (\S+?)(\?)?$/s.exec(spec) ?? [];
    return mark ? { name, type, nullable: true } : { name, type };
  });
}

export function read(path: string, ...specs: string[]) {
  return { component: 'read-csv', path, columns: columns(...specs) };
}

export function write(path: string) {
  return { component: 'write-csv', path };
}

/** A map's output. Each column is `name = value` or `name type = value`. */
export function output(name: string, specs: readonly string[], settings: object = {}) {
  const computed = specs.map((spec) => {
    const [, column, type, value] = /^(\S+)(?: (\S+))? = (.*)$/s.exec(spec) ?? [];
    return { name: column, type, value };
  });
  return { name, ...settings, columns: computed };
}

/** Each link is `from > to`. One that goes to `NAME.csv` gets a writer of that file. */
export function job(nodes: Nodes, links: Record<string, string>, rest: object = {}) {
  const writers: Nodes = {};
  const ends = Object.entries(links).map(([name, text]) => {
    const [from, to = ''] = text.split(' > ');
    if (!to.endsWith('.csv')) return [name, { from, to }];
    writers[`save_${name}`] = write(to);
    return [name, { from, to: `save_${name}` }];
  });
  return { millrace: 1, ...rest, nodes: { ...nodes, ...writers }, links: Object.fromEntries(ends) };
}

/** in.csv goes by the link `a` to the node `step`, and from there by `b` to out.csv. */
export function through(specs: readonly string[], step: object, rest: object = {}) {
  return job({ load: read('in.csv', ...specs), step }, { a: 'load > step', b: 'step > out.csv' }, rest);
}
