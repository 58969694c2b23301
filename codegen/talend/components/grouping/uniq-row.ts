import { called } from '../../java/values.ts';
import type { TalendColumn } from '../../schema.ts';
import type { Step } from '../../step.ts';
import { Unconvertible } from '../../unconvertible.ts';
import { columnNamed } from '../columns.ts';
import { giveByName, PASS_ON } from '../reshape.ts';
import { EQUAL_DECIMALS } from './aggregation.ts';
import { WorkColumns } from './work-columns.ts';

export function tUniqRow(step: Step): void {
  const { settings } = step;
  const { columns } = step.input();
  const onlyOnce = settings.flag('ONLY_ONCE_EACH_DUPLICATED_KEY');
  const keyName = keyNamer(step);
  const work = new WorkColumns(step.from(), columns);
  const chosen = settings.table('UNIQUE_KEY').flatMap(({ SCHEMA_COLUMN, KEY_ATTRIBUTE, CASE_SENSITIVE }, at) => {
    if (KEY_ATTRIBUTE !== 'true') return [];
    const column = columnNamed(columns, SCHEMA_COLUMN ?? step.columns()[at]?.name);
    return { name: keyName(work, column), ignoresCase: column.type === 'String' && CASE_SENSITIVE !== 'true' };
  });
  const [uniques, duplicates] = [step.outputs('UNIQUE'), step.outputs('DUPLICATE')];

  if (chosen.length === 0) {
    step.note('It has no key, so every row goes to each of its outputs, as in Talend.');
    const all = step.from().into(PASS_ON);
    giveByName(all, [...uniques, ...duplicates], columns);
    return;
  }
  const ignoreCase = chosen.filter(({ ignoresCase }) => ignoresCase).map(({ name }) => name);
  const dedupe = {
    component: 'dedupe',
    keys: chosen.map(({ name }) => name),
    ...(ignoreCase.length > 0 && { ignoreCase }),
  };
  const tail = work.pipe().into(dedupe);
  giveByName(tail, uniques, columns, work.names);
  if (duplicates.length === 0) return;
  const repeats = tail.port('duplicates');
  giveByName(onlyOnce ? repeats.into({ ...dedupe }, 'once') : repeats, duplicates, columns, work.names);
}

/** Its function gives the column to compare for a key, which for a BigDecimal may be without its last zeros. */
function keyNamer(step: Step): (work: WorkColumns, column: TalendColumn) => string {
  const ignoresZeros = step.settings.flag('CHANGE_HASH_AND_EQUALS_FOR_BIGDECIMAL');
  const usesDisk = step.settings.flag('IS_VIRTUAL_COMPONENT');
  return (work, column) => {
    const { name, type } = column;
    if (type === 'BigDecimal' && !ignoresZeros) step.note(EQUAL_DECIMALS);
    if (type !== 'DecimalText') return name;
    if (ignoresZeros) return work.holding(called('Java.stripTrailingZeros', type, work.read(column)), `${name}_key`);
    if (!usesDisk) return name;
    throw new Unconvertible(
      `It compares the BigDecimal \`${name}\` on disk, where it is not known whether 1.5 equals 1.50. Turn off "Use of disk".`,
    );
  };
}
