import type { SortKey } from '../../../../model/order.ts';
import { asNumber } from '../../java/column-values.ts';
import { asText } from '../../java/conversions.ts';
import type { JavaValue } from '../../java/values.ts';
import type { TalendColumn } from '../../schema.ts';
import type { Step } from '../../step.ts';
import { Unconvertible } from '../../unconvertible.ts';
import { columnNamed } from '../columns.ts';
import { giveByName, PASS_ON } from '../reshape.ts';
import { patterned } from './values.ts';
import { WorkColumns } from './work-columns.ts';

export function tSortRow(step: Step): void {
  // Our sort goes to disk by itself, when it must.
  step.settings.ignore('EXTERNAL', 'CREATEDIR');
  const { columns } = step.input();
  const work = new WorkColumns(step.from(), columns);
  const criteria = step.settings
    .table('CRITERIA')
    .filter(({ COLNAME }, at, all) => all.findIndex((row) => row.COLNAME === COLNAME) === at);
  const keys = criteria.map(({ COLNAME, SORT = 'num', ORDER = 'asc' }): SortKey => {
    const given = columnNamed(columns, COLNAME);
    const value = compared(work.read(given), step.columns().find(({ name }) => name === COLNAME) ?? given, SORT, step);
    const column = work.holding(value, `${given.name}_key`);
    return ORDER === 'asc' ? { column } : { column, order: 'desc', ...(value.mayBeNull && { nulls: 'last' }) };
  });
  if (criteria.some(({ COLNAME }) => columnNamed(columns, COLNAME).type === 'String'))
    step.note('Characters beyond U+FFFF, such as emoji, sort after U+E000 to U+FFFF here, and before them in Java.');
  const tail = work.pipe().into(keys.length > 0 ? { component: 'sort', keys } : PASS_ON);
  giveByName(tail, step.outputs('FLOW'), columns, work.names);
}

function compared(value: JavaValue, column: TalendColumn, kind: string, step: Step): JavaValue {
  const { name, type } = column;
  const fits = kind === 'num' ? !['String', 'List', 'byte[]'].includes(type) : kind === 'alpha' || type === 'Date';
  if (!fits)
    throw new Unconvertible(
      `It sorts the ${type} \`${name}\` as ${kind}, which fails in Talend too. Sort it as alpha.`,
    );
  if (kind !== 'alpha') return type === 'DecimalText' ? asNumber(value) : value;
  if (type === 'String') return value;
  return asText(patterned(value, column, step.scope()));
}
