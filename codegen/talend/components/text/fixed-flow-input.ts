// tFixedFlowInput.

import { parsed, stored } from '../../java/column-values.ts';
import { conditional } from '../../java/typescript.ts';
import { computed, isDrawn, text, truth, type JavaValue } from '../../java/values.ts';
import { isPrimitive, type TalendColumn } from '../../schema.ts';
import type { Settings } from '../../settings.ts';
import type { Step } from '../../step.ts';
import { Unconvertible } from '../../unconvertible.ts';
import { defaultOf, requireColumns, valueOrDefault } from '../columns.ts';
import { countSetting } from '../setting-values.ts';
import { giveMadeRows, type MadeColumn } from './made-rows.ts';

export function tFixedFlowInput(step: Step): void {
  const { settings } = step;
  requireColumns(step.columns());
  const mode = fixedFlowMode(settings);
  const times = countSetting(step, 'NB_ROWS', '1') ?? 0;
  const columns = mode === 'single' ? singleRow(step) : mode === 'table' ? tableRows(step, times) : contentRows(step);
  giveMadeRows(step, columns, columns[0]?.values.length === 0 ? 0 : times);
}

export function fixedFlowMode(settings: Settings): 'single' | 'table' | 'content' {
  const [hasTable, hasContent] = [settings.flag('USE_INTABLE'), settings.flag('USE_INLINECONTENT')];
  if (settings.flag('USE_SINGLEMODE', !hasTable && !hasContent)) return 'single';
  return hasTable ? 'table' : 'content';
}

function singleRow(step: Step): MadeColumn[] {
  return step.columns().map((column) => {
    const source = step.settings.rowOf('VALUES', column.name)?.VALUE;
    return { column, values: [valueOrDefault(step, column, source)] };
  });
}

function tableRows(step: Step, times: number | string): MadeColumn[] {
  const table = step.settings.table('INTABLE');
  const columns = step
    .columns()
    .map((column) => ({ column, values: table.map((row) => valueOrDefault(step, column, row[column.name])) }));
  if (times !== 1 && columns.some(({ values }) => values.some(isDrawn))) {
    throw new Unconvertible('It repeats a table whose values are drawn or counted only once.');
  }
  return columns;
}

function contentRows(step: Step): MadeColumn[] {
  const { settings } = step;
  const recordEnd = step.constant(settings.raw('ROWSEPARATOR', '"\\n"'));
  const delimiter = step.constant(settings.raw('FIELDSEPARATOR', '";"'));
  if (Array.from(delimiter).some((mark) => recordEnd.includes(mark)))
    throw new Unconvertible('Its field and row separators overlap.');
  const cut = (field: string, mark: string | RegExp) => (mark === '' ? [field] : field.split(mark));
  const records = cut(settings.raw('INLINECONTENT'), recordEnd === '\n' ? /\r\n?|\n/ : recordEnd)
    .filter((record) => record !== '')
    .map((record) => cut(record, delimiter));
  return step.columns().map((column, at) =>
    contentColumn(
      step,
      column,
      records.map((fields) => fields[at] ?? ''),
    ),
  );
}

function contentColumn(step: Step, column: TalendColumn, given: readonly string[]): MadeColumn {
  const { type } = column;
  const keepsSpaces = type === 'String' || type === 'Date' || type === 'byte[]';
  const texts = given.map((field) => (!keepsSpaces && /^[\0- ]*$/.test(field) ? '' : field));
  const empty = type === 'Date' ? dateDefault(step, column) : defaultOf(step, column);
  function valueOf(field: string): JavaValue {
    if (field === '') return empty;
    return type === 'Boolean' && /^(true|false)$/.test(field) ? truth(field === 'true') : read(text(field), false);
  }
  function read(field: JavaValue, mayBeEmpty = texts.includes('')): JavaValue {
    const value = parsed(field, column, { scope: step.scope() });
    if (!mayBeEmpty) return value;
    const code = conditional(`${field.code} === ""`, stored(empty, column), stored(value, column));
    return computed(code, type, !isPrimitive(column));
  }
  return { column, values: texts.map(valueOf), asText: { texts, read } };
}

/** Here a date's default is text. */
function dateDefault(step: Step, column: TalendColumn): JavaValue {
  const value = defaultOf(step, column);
  return value.type === 'String' ? parsed(value, column) : value;
}
