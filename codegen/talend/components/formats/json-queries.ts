// The loop and the columns' queries of a node that reads JSON.

import { isSingle, parseJsonPath, parseNodePath, type JsonStep } from '../../../../model/values/java/json-path.ts';
import { EACH, formatJsonPath, type JsonPathStep } from '../../../../model/values/json-path.ts';
import { text, type JavaValue } from '../../java/values.ts';
import type { TalendColumn } from '../../schema.ts';
import type { Step } from '../../step.ts';
import { Unconvertible } from '../../unconvertible.ts';

interface Query {
  readonly column: TalendColumn;
  readonly path: JavaValue;
  /** It starts at the document, and not at the loop's item. */
  readonly isFromRoot: boolean;
}

export interface JsonQueries {
  readonly isXPath: boolean;
  readonly loop: JavaValue;
  /** Of a JsonPath that is fixed. */
  readonly steps?: readonly JsonStep[];
  /** A column with a blank query has none. */
  readonly queries: readonly Query[];
}

/** The names of the component's two tables of queries. */
interface Tables {
  readonly JSONPATH: string;
  readonly XPATH: string;
}

export function jsonQueries(step: Step, tables: Tables, modeIfAbsent: string): JsonQueries {
  const { settings } = step;
  const mode = settings.raw('READ_BY', modeIfAbsent);
  const isLoopRoot = settings.flag('USE_LOOP_AS_ROOT', true);
  if (mode !== 'JSONPATH' && mode !== 'XPATH')
    throw new Unconvertible('It reads by JsonPath without a loop. Give a JSON reader the path of the records.');
  const isXPath = mode === 'XPATH';
  const checked = (source: string, isLoop = false) =>
    isXPath ? text(nodePath(step.constant(source), isLoop)) : jsonPath(step.java(source));
  const queries = step.columns().flatMap((column): Query[] => {
    const row = settings.rowOf(tables[mode], column.name);
    if (!row?.QUERY?.trim()) return [];
    if (row.NODECHECK === 'true' || row.ISARRAY === 'true')
      throw new Unconvertible(`\`${column.name}\` gets nodes or an array by XPath. Read it as a json column.`);
    const path = checked(row.QUERY);
    if (!isLoopRoot && path.constant === undefined)
      throw new Unconvertible(`The query of \`${column.name}\` is computed, so it is not known where it starts.`);
    return [{ column, path, isFromRoot: !isXPath && !isLoopRoot && String(path.constant).startsWith('$') }];
  });
  const loop = checked(settings.raw(isXPath ? 'LOOP_QUERY' : 'JSON_LOOP_QUERY', '""'), true);
  const steps = isXPath || loop.constant === undefined ? undefined : parseJsonPath(String(loop.constant));
  return { isXPath, loop, steps, queries };
}

function jsonPath(path: JavaValue): JavaValue {
  if (path.type === 'String' && (path.constant === undefined || parseJsonPath(String(path.constant)))) return path;
  throw new Unconvertible(
    `The JsonPath ${path.code} cannot be followed. Keys, indices, slices, \`*\`, \`..key\` and plain filters can.`,
  );
}

function nodePath(path: string, isLoop: boolean): string {
  const relative = isLoop ? `.${path}`.replace(/\/$/, '') : path;
  if (path.startsWith('/') === isLoop && parseNodePath(relative)) return path;
  throw new Unconvertible(`The XPath \`${path}\` cannot be followed. Names, \`*\`, \`..\` and positions can.`);
}

/** The loop as a path of ours, if it has only keys, indices and `*`. */
export function plainPath(steps: readonly JsonStep[]): string | undefined {
  const path = steps.flatMap((step): JsonPathStep[] => {
    if (step.kind === 'key') return [step.key];
    return step.kind === 'index' ? [step.index] : step.kind === 'each' ? [EACH] : [];
  });
  // Ours would take the items of a list at the end, and Talend does so only where the path has not branched.
  const endsAlike = path.at(-1) === EACH || steps.every(isSingle);
  return path.length === steps.length && endsAlike ? formatJsonPath(path) : undefined;
}
