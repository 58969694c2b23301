// tRowGenerator.

import { stored } from '../../java/column-values.ts';
import { computed, type JavaValue } from '../../java/values.ts';
import { isPrimitive, type TalendColumn } from '../../schema.ts';
import type { Step } from '../../step.ts';
import { requireColumns, valueOrDefault } from '../columns.ts';
import { countSetting } from '../setting-values.ts';
import { giveMadeRows } from './made-rows.ts';

export function tRowGenerator(step: Step): void {
  requireColumns(step.columns());

  const columns = step.columns().map((column) => {
    const source = step.settings.rowOf('VALUES', column.name)?.ARRAY ?? '';
    return { column, values: [drawn(step, column, listed(source))] };
  });
  giveMadeRows(step, columns, countSetting(step, 'NB_ROWS', '100') ?? 0);
}

/** The expressions between a list's outermost commas. */
function listed(source: string): string[] {
  const items: string[] = [];
  let [start, depth] = [0, 0];
  for (const { 0: token, index } of source.matchAll(/"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|[,()[\]{}]/g)) {
    depth += Number('([{'.includes(token)) - Number(')]}'.includes(token));
    if (token !== ',' || depth > 0) continue;
    items.push(source.slice(start, index));
    start = index + 1;
  }
  return [...items, source.slice(start)].filter((item) => item.trim() !== '');
}

function drawn(step: Step, column: TalendColumn, sources: readonly string[]): JavaValue {
  if (sources.length < 2) return valueOrDefault(step, column, sources[0]);
  const codes = sources.map((source) => stored(step.java(source), column));
  const choice = `[${codes.join(', ')}][Numbers.random(0, ${codes.length - 1})]`;
  return computed(isPrimitive(column) ? `${choice}!` : `${choice} ?? null`, column.type, !isPrimitive(column));
}
