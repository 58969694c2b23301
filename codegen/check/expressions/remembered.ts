// The studio checks the whole job after each edit. This keeps the compiler away from whatever the edit cannot affect.

import { member } from '../../../components-lib/code.ts';
import type { Expression, ExpressionAt, ExpressionRequest, ScopeRow } from '../../../components-lib/expression.ts';
import { formatPath, type SettingPath } from '../../../model/diagnostic.ts';
import type { Column } from '../../../model/values/column.ts';
import { compile, type Compiled, type ExpressionFault } from './compile.ts';

const MOST_REMEMBERED = 2000;
const remembered = new Map<string, Compiled>();

export interface CompiledExpressions extends Pick<Compiled, 'ownNames'> {
  readonly faults: readonly (ExpressionFault & { readonly path: SettingPath })[];
  readonly expressionAt: ExpressionAt;
}

export function compileExpressions(
  requests: readonly ExpressionRequest[],
  context: readonly Column[],
): CompiledExpressions {
  const expressions = new Map(requests.map((request) => [formatPath(request.path), bareCopy(request)]));
  const computed = requests.filter(({ path }) => expressions.get(formatPath(path)) === undefined);
  const narrow = compileOnce(withMentionedColumns(computed), context);
  // A message about a misspelt column offers the others.
  const { results, ownNames } = narrow.results.some((result) => result && 'message' in result)
    ? compileOnce(computed, context)
    : narrow;

  const faults = computed.flatMap(({ path }, at) => {
    const result = results[at];
    if (result && 'message' in result) return [{ ...result, path }];
    expressions.set(formatPath(path), result);
    return [];
  });
  function expressionAt(path: SettingPath): Expression {
    const expression = expressions.get(formatPath(path));
    if (expression === undefined) throw new TypeError(`There is no expression at ${formatPath(path)}`);
    return expression;
  }
  return { faults, expressionAt, ownNames };
}

/** Most of a map's columns are `link.column` and nothing else. */
function bareCopy({ source, use, rows }: ExpressionRequest): Expression | undefined {
  if (use.kind !== 'column' || use.type !== undefined) return undefined;
  const [, row = '', name] = /^([A-Za-z_$][\w$]*)\.([A-Za-z_$][\w$]*)$/.exec(source) ?? [];
  const column = rows.find((one) => one.name === row)?.columns.find((one) => one.name === name);
  return (
    column && {
      code: [{ scope: row }, member('', column.name)],
      nullable: column.nullable === true,
      plain: { row, column },
    }
  );
}

/** A row that is only ever followed by `.name` needs no columns but those whose names are in the text. */
function withMentionedColumns(requests: readonly ExpressionRequest[]): ExpressionRequest[] {
  const text = requests.map(({ source, guard = '' }) => `${source}\n${guard}`).join('\n');
  const notBeforeName = new Set(text.match(/[\p{ID_Continue}$]+(?![\p{ID_Continue}$]|\.\p{ID_Start})/gu));
  const narrowed = new Map<ScopeRow, ScopeRow>();
  function narrow(row: ScopeRow): ScopeRow {
    if (notBeforeName.has(row.name) || text.includes('\\u')) return row;
    const result = narrowed.get(row) ?? {
      name: row.name,
      columns: row.columns.filter(({ name }) => text.includes(name)),
    };
    narrowed.set(row, result);
    return result;
  }
  return requests.map((request) => ({ ...request, rows: request.rows.map(narrow) }));
}

function compileOnce(requests: readonly ExpressionRequest[], context: readonly Column[]): Compiled {
  const key = keyOf(requests, context);
  const compiled = remembered.get(key) ?? compile(requests, context);
  remembered.delete(key);
  remembered.set(key, compiled);
  const [oldest = ''] = remembered.keys();
  if (remembered.size > MOST_REMEMBERED) remembered.delete(oldest);
  return compiled;
}

/** A computed column's place in its list shifts as others are added, so paths are left out. Requests share their rows. */
function keyOf(requests: readonly ExpressionRequest[], context: readonly Column[]): string {
  const lists = [...new Set(requests.flatMap(({ rows }) => rows.map(({ columns }) => columns)))];
  const slim = requests.map(({ source, use, guard, readsError, readsVariables, rows }) => [
    [source, use, guard, readsError, readsVariables],
    rows.map(({ name, columns }) => [name, lists.indexOf(columns)]),
  ]);
  return JSON.stringify([slim, lists, context]);
}
