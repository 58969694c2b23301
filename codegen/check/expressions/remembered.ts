// The studio checks the whole job after each edit. This keeps the compiler away from whatever the edit cannot affect.

import { createHash } from 'node:crypto';
import { member } from '../../../components-lib/code.ts';
import {
  CODE_PARTS,
  type CodeRequest,
  type Expression,
  type ExpressionAt,
  type ExpressionRequest,
  type ScopeRow,
} from '../../../components-lib/expression.ts';
import { formatPath, type SettingPath } from '../../../model/diagnostic.ts';
import type { ProjectSource } from '../../../model/job-project.ts';
import type { Column } from '../../../model/values/column.ts';
import { compile, type Compiled, type ExpressionFault } from './compile.ts';
import { routinesOf, type Routines } from './routines/routine-files.ts';
import { compileStatements } from './statements/compile-statements.ts';

const MOST_REMEMBERED = 20_000;
const remembered = new Map<string, Compiled>();

export interface CompiledExpressions extends Required<Pick<Compiled, 'ownNames' | 'state'>> {
  readonly faults: readonly (ExpressionFault & { readonly path: SettingPath })[];
  readonly expressionAt: ExpressionAt;
}

export function compileExpressions(
  requests: readonly ExpressionRequest[],
  context: readonly Column[],
  sources?: readonly ProjectSource[],
): CompiledExpressions {
  const paths = requests.map(({ path }) => path);
  return together(paths, compileEach(requests, context, sources));
}

/** Each part is found at the path of its own name. */
export function compileCode(
  request: CodeRequest,
  context: readonly Column[],
  sources?: readonly ProjectSource[],
): CompiledExpressions {
  const routines = routinesOf(sources);
  const stem = digest([request, context, routines.digest]);
  const known = CODE_PARTS.flatMap((part) => remembered.get(`${stem} ${part}`) ?? []);
  const results = known.length === CODE_PARTS.length ? known : compileStatements(request, context, routines);
  for (const [at, part] of CODE_PARTS.entries()) remember(`${stem} ${part}`, results[at] ?? { ownNames: [] });
  const paths = CODE_PARTS.map((part) => [part]);
  return together(paths, results);
}

function together(paths: readonly SettingPath[], results: readonly Compiled[]): CompiledExpressions {
  const byPath = new Map(paths.map((path, at) => [formatPath(path), results[at]]));
  const faults = paths.flatMap((path, at) => {
    const fault = results[at]?.fault;
    return fault ? [{ ...fault, path }] : [];
  });
  function expressionAt(path: SettingPath): Expression {
    const expression = byPath.get(formatPath(path))?.expression;
    if (expression === undefined) throw new TypeError(`There is no expression at ${formatPath(path)}`);
    return expression;
  }
  const all = (list: 'ownNames' | 'state') => [...new Set(results.flatMap((result) => result[list] ?? []))];
  return { faults, expressionAt, ownNames: all('ownNames'), state: all('state') };
}

/** Gives one result for each request, and compiles only those that it has not seen. */
export function compileEach(
  requests: readonly ExpressionRequest[],
  context: readonly Column[],
  sources?: readonly ProjectSource[],
): Compiled[] {
  const routines = routinesOf(sources);
  const keysOf = keyMaker(context, routines);
  const entries = requests.map((request) => {
    const bare = bareCopy(request);
    const keys = bare ? undefined : keysOf(request);
    return { request, keys, result: bare ?? (keys && (remembered.get(keys.sound) ?? remembered.get(keys.faulty))) };
  });

  const needsVariables = entries.some(({ request, result }) => result === undefined && mayReadVariables(request));
  const fresh = entries.filter(({ request, result }) => !result || (needsVariables && request.use.kind === 'variable'));
  const compiled = compile(
    fresh.map(({ request }) => request),
    context,
    routines,
  );
  for (const [at, entry] of fresh.entries()) entry.result = compiled[at];

  return entries.map(({ keys, result = { ownNames: [] } }) => {
    if (keys) remember(result.expression ? keys.sound : keys.faulty, result);
    return result;
  });
}

function remember(key: string, result: Compiled): void {
  remembered.delete(key);
  remembered.set(key, result);
  if (remembered.size <= MOST_REMEMBERED) return;
  const [oldest = ''] = remembered.keys();
  remembered.delete(oldest);
}

/** Most of a map's columns are `link.column` and nothing else. */
function bareCopy({ source, use, rows }: ExpressionRequest): Compiled | undefined {
  if (use.kind !== 'column' || use.type !== undefined) return undefined;
  const [, row = '', name] = /^([A-Za-z_$][\w$]*)\.([A-Za-z_$][\w$]*)$/.exec(source) ?? [];
  const column = rows.find((one) => one.name === row)?.columns.find((one) => one.name === name);
  if (column === undefined) return undefined;
  const code = [{ scope: row }, member('', column.name)];
  const expression = { code, nullable: column.nullable === true, plain: { row, column } };
  return { expression, type: column.type, ownNames: [] };
}

function textOf({ source, guard = '' }: ExpressionRequest): string {
  return `${source}\n${guard}`;
}

function mayReadVariables(request: ExpressionRequest): boolean {
  return request.readsVariables === true && /vars|\\u/.test(textOf(request));
}

/**
 * A sound expression depends only on the columns that it mentions. A message about a faulty one may offer any other.
 * Paths are left out, since a column's place shifts as others are added. It must be given the requests in order.
 */
function keyMaker(context: readonly Column[], routines: Routines) {
  const digests = new Map<readonly Column[], string>();
  function whole(columns: readonly Column[]): string {
    const known = digests.get(columns) ?? digest(columns);
    digests.set(columns, known);
    return known;
  }
  let variables = '';
  return (request: ExpressionRequest) => {
    const { source, use, guard, readsError, readsVariables, rows } = request;
    const text = textOf(request);
    const read = rows.map((row) => [row.name, mentionedColumns(row, text) ?? whole(row.columns)]);
    const earlier = mayReadVariables(request) && variables;
    const sound = digest([
      source,
      use,
      guard,
      readsError,
      readsVariables,
      read,
      whole(context),
      earlier,
      routines.digest,
    ]);
    if (use.kind === 'variable') variables = digest([variables, sound]);
    return { sound, faulty: `${sound} ${rows.map(({ columns }) => whole(columns)).join(' ')}` };
  };
}

/** A row that is only ever followed by `.name` needs no columns but those whose names are in the text. */
function mentionedColumns({ name, columns }: ScopeRow, text: string): Column[] | undefined {
  const notBeforeName: string[] = text.match(/[\p{ID_Continue}$]+(?![\p{ID_Continue}$]|\.\p{ID_Start})/gu) ?? [];
  if (notBeforeName.includes(name) || text.includes('\\u')) return undefined;
  return columns.filter((column) => text.includes(column.name));
}

function digest(value: unknown): string {
  return createHash('sha1').update(JSON.stringify(value)).digest('base64');
}
