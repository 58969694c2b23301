// tFileInputExcel. Cells are read as the text that Talend makes of them, and a map reads the values from that.

import { call, member } from '../../../../components-lib/code.ts';
import { derived, namesOf } from '../../../../model/column-types.ts';
import { columnLetters } from '../../../../model/values/cell-range.ts';
import { PRINTED_DATE } from '../../../../model/values/java/date-pattern.ts';
import { addLink } from '../../draft.ts';
import { orElse } from '../../java/conversions.ts';
import { computed, isWhole } from '../../java/values.ts';
import { USUAL_PATTERN, type TalendColumn } from '../../schema.ts';
import type { Step, Tail } from '../../step.ts';
import { Unconvertible } from '../../unconvertible.ts';
import { defaultOf } from '../columns.ts';
import { fieldOf, isTrimmed, textOrDefault, trimmed, type Field } from '../fields/fields.ts';
import { numberMarks } from '../fields/file-marks.ts';
import { giveFields, hasRejects } from '../fields/give-fields.ts';
import { countSetting } from '../setting-values.ts';

export function tFileInputExcel(step: Step): void {
  refuseOtherWays(step);
  const first = fixedCount(step, 'FIRST_COLUMN') ?? 1;
  const width = Math.min(step.columns().length, (fixedCount(step, 'LAST_COLUMN') ?? Infinity) - first + 1);
  if (first < 1 || width < 1) throw new Unconvertible('It reads no column.');
  const read = step.columns().slice(0, width);
  giveFields(step, { pipe: readCells(step, first, read), names: namesOf(read), role: 'values' }, (link) => ({
    fields: step
      .columns()
      .map((column, at) =>
        at < width
          ? cellField(step, column, at, member(link, column.name))
          : { column, value: defaultOf(step, column) },
      ),
  }));
  if (!step.settings.flag('DIE_ON_ERROR')) limitGoodRows(step);
}

/** The limit does not count the rows that are dropped. */
function limitGoodRows(step: Step): void {
  const count = countSetting(step, 'LIMIT');
  const [flow] = step.outputs('FLOW');
  if (count === undefined || flow === undefined) return;
  if (hasRejects(step)) throw new Unconvertible('It has both a limit and rejects. Put a `limit` after a reader.');
  const { draft } = step.conversion;
  const limit = step.add({ component: 'limit', count }, 'limit');
  addLink(draft, `${step.node.name}_good`, { from: draft.links.get(flow.name)?.from, to: limit.node });
  limit.give();
}

function refuseOtherWays({ settings }: Step): void {
  settings.ignore('READ_REAL_VALUE', 'NOVALIDATE_ON_CELL', 'SUPPRESS_WARN', 'INCLUDE_PHONETICRUNS');
  if (!settings.flag('VERSION_2007'))
    throw new Unconvertible('It reads an .xls workbook. Save that as .xlsx, and read it with `read-xlsx`.');
  if (settings.raw('GENERATION_MODE', 'USER_MODE') !== 'USER_MODE')
    throw new Unconvertible(
      'In event mode it reads cells as their formats show them. Read their values with `read-xlsx`.',
    );
}

function fixedCount(step: Step, name: string): number | undefined {
  const count = countSetting(step, name);
  if (typeof count === 'string')
    throw new Unconvertible(`Its ${name} is computed as the job runs, and must be fixed here.`);
  return count;
}

function sheetsOf(step: Step): object[] {
  if (step.settings.flag('ALL_SHEETS')) return [{ allSheets: true }];
  return step.settings.table('SHEETLIST').map(({ SHEETNAME = '', USE_REGEX }) => {
    const value = step.java(SHEETNAME);
    if (isWhole(value)) return { sheet: Number(step.constant(SHEETNAME)) + 1 };
    if (USE_REGEX === 'true' && !/^[\p{L}\p{N} _-]+$/u.test(String(value.constant ?? '*')))
      throw new Unconvertible('It finds its sheets by a regular expression. Name them, or read all sheets.');
    return { sheet: step.template(SHEETNAME, 'sheet') };
  });
}

function readCells(step: Step, first: number, columns: readonly TalendColumn[]): Tail {
  const { settings } = step;
  const sheets = sheetsOf(step);
  const [header = 0, footer = 0] = [countSetting(step, 'HEADER'), countSetting(step, 'FOOTER')];
  const [affectsEach, stops] = [settings.flag('AFFECT_EACH_SHEET'), settings.flag('STOPREAD_ON_EMPTYROW')];
  const isOne = sheets.length === 1 && !settings.flag('ALL_SHEETS');
  // Otherwise the header is that of all the sheets' rows together.
  const above = typeof header === 'number' && (isOne || affectsEach) ? header : 0;
  const offset = above === header ? 0 : header;
  if (!isOne && affectsEach && (footer !== 0 || offset !== 0))
    throw new Unconvertible('It skips a footer, or a computed header, on each sheet. Give each sheet a reader.');
  if (stops && (sheets.length > 1 || footer !== 0 || (offset !== 0 && offset !== 1)))
    throw new Unconvertible(
      'It stops at an empty row, and has a footer or several sheets. Give it one sheet and a range.',
    );
  const reader = (sheet: object) => ({
    component: 'read-xlsx',
    path: step.path(settings.raw('FILENAME')),
    ...sheet,
    range: `${columnLetters(first)}${above + 1}:${columnLetters(first + columns.length - 1)}`,
    header: false,
    skipEmpty: false,
    ...(stops && { stopAtEmpty: true }),
    skipTotals: false,
    errorsAreEmpty: true,
    storedNumbers: true,
    dateFormat: PRINTED_DATE,
    columns: columns.map(({ name }) => derived(name, 'string')),
  });
  let rows = united(step, sheets.map(reader));
  if (offset !== 0) rows = rows.into({ component: 'limit', offset }, 'header');
  if (footer !== 0) rows = rows.into({ component: 'limit', offset: footer, from: 'end' }, 'footer');
  const count = settings.flag('DIE_ON_ERROR') ? countSetting(step, 'LIMIT') : undefined;
  return count === undefined ? rows : rows.into({ component: 'limit', count }, 'limit');
}

function united(step: Step, [first, ...others]: readonly { readonly component: string }[]): Tail {
  if (first === undefined) throw new Unconvertible('It names no sheet.');
  if (others.length === 0) return step.add(first);
  const union = step.add(first).into({ component: 'union' }, 'sheets');
  for (const reader of others) step.join(step.add(reader, 'sheet'), union.node);
  return union;
}

function cellField(step: Step, column: TalendColumn, at: number, cell: string): Field {
  const { settings } = step;
  const asText = settings.flag('CONVERTDATETOSTRING') ? settings.rowOf('DATESELECT', column.name) : undefined;
  const { CONVERTDATE, PATTERN = '' } = asText ?? {};
  const shown =
    CONVERTDATE === 'true' && column.type !== 'Date' ? `Talend.cellText(${cell}, ${step.java(PATTERN).code})` : cell;
  const text = isTrimmed(step, at) ? trimmed(computed(shown, 'String')) : computed(shown, 'String');
  if (column.type === 'String') return textOrDefault(step, column, text);
  if (column.type !== 'Date')
    return fieldOf(step, column, text, { ...numberMarks(step), refusesEmpty: step.conversion.source.isRecent });
  const pattern = step.java(column.pattern ?? USUAL_PATTERN).code;
  const date = computed(call('Talend.cellDate', text.code, pattern), 'Date', true);
  const exception = call('Talend.dateFault', call('Talend.cellText', text.code, pattern), pattern);
  return {
    column,
    value: column.defaultValue === undefined ? date : orElse(date, defaultOf(step, column)),
    risk: { text: text.code, exception, refusesEmpty: false },
  };
}
