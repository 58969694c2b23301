import type { Column } from '../../../model/values/column.ts';
import { call, lines, literal, member, object, settingsObject } from '../../code.ts';
import type { InputColumn } from '../../column-checks.ts';
import type { Emitter, NodeCode } from '../../emitter.ts';
import { poolSetting } from '../../pool.ts';
import { mergeInput } from '../merge-input.ts';
import { intoWidened } from '../widening-code.ts';
import type { MergedColumn } from './merged-columns.ts';

/** With several update links, a rejected row has the name of its own in this column. */
export const UPDATE_LINK = 'update_link';

export interface Merge {
  readonly master: string;
  readonly updates: readonly string[];
  readonly keys: readonly string[];
  readonly match: 'unique' | 'first' | 'last';
  readonly dropsUnmatched: boolean;
  readonly out: readonly MergedColumn[];
  /** Without `UPDATE_LINK`. */
  readonly rejected: readonly MergedColumn[];
}

export function emitMerge(emitter: Emitter, merge: Merge): NodeCode {
  const { updates, keys, match } = merge;
  const [state, onMaster] = [emitter.name(), emitter.name(`merge ${merge.master}`)];
  const master = emitter.input(merge.master);
  const found = new Map(updates.map((link) => [link, emitter.name(`${link} match`)]));
  const own = settingsObject(
    { node: emitter.node, master: mergeInput(master, keys), onMaster, ...poolSetting(emitter) },
    { match },
  );
  const declareUpdate = ([link, name]: [string, string]) => {
    const input = emitter.input(link);
    return `const ${name} = ${call(`${state}.update<${input.type}>`, mergeInput(input, keys), onReject(emitter, merge, link))};`;
  };
  return {
    comment: `merge ${updates.join(', ')} into ${merge.master} on ${keys.join(', ')}`,
    setup: lines(
      `const ${state} = ${emitter.use('masterMerge')}<${master.type}>(subjob, ${own});`,
      ...Array.from(found, declareUpdate),
      `function ${onMaster}(${master.row}: ${master.type}): void {`,
      masterBody(emitter, merge, found),
      '}',
    ),
    drive: `await ${state}.run(stage);`,
  };
}

/** `found` names, for each update link, what holds its row. */
function masterBody(emitter: Emitter, merge: Merge, found: ReadonlyMap<string, string>): string {
  const { row } = emitter.input(merge.master);
  const [out, dropped] = [emitter.output('out').handler, emitter.output('dropped').handler];
  const rowOf = (link: string) => (link === merge.master ? row : `${found.get(link) ?? ''}.row`);
  const isPresent = (link: string) => link === merge.master || (merge.dropsUnmatched && found.size === 1);

  /** Of the last link that has a row. */
  const valueOf = ({ column, sources }: MergedColumn) =>
    sources.reduce((otherwise, source) => {
      const value = cell(emitter, rowOf(source.link), source, column);
      return isPresent(source.link) ? value : `${rowOf(source.link)} ? ${value} : ${otherwise}`;
    }, 'null');

  const pass = out && `${out}(${object(merge.out.map((one) => [one.column.name, valueOf(one)]))});`;
  if (!merge.dropsUnmatched) return pass ?? '';
  const isMatched = merge.updates.map(rowOf).join(' || ');
  return lines(
    pass && `if (${isMatched}) ${pass}`,
    dropped && `${pass ? 'else' : `if (!(${isMatched}))`} ${dropped}(${row});`,
  );
}

function onReject(emitter: Emitter, { updates, rejected }: Merge, link: string): string | undefined {
  const { handler } = emitter.output('reject');
  if (handler === undefined || updates.length === 1) return handler;
  const { row } = emitter.input(link);
  const values = rejected.map(({ column, sources }): [string, string] => {
    const source = sources.find((one) => one.link === link);
    return [column.name, source ? cell(emitter, row, source, column) : 'null'];
  });
  return `(${row}) => ${handler}(${object([...values, [UPDATE_LINK, literal(link)]])})`;
}

function cell(emitter: Emitter, row: string, { column: from }: InputColumn, to: Column): string {
  return intoWidened(emitter, member(row, from.name), from, to);
}
