// tSplitRow: one output table for each line of its mapping, all on one port.

import { blankOf } from '../../java/column-values.ts';
import type { Step } from '../../step.ts';
import { Unconvertible } from '../../unconvertible.ts';
import { outputColumn } from '../reshape.ts';
import { feedOf } from './feed.ts';
import { addMap } from './map-plan.ts';

export function tSplitRow(step: Step): void {
  const [main, [flow]] = [feedOf(step), step.outputs('FLOW')];
  const mapping = step.settings.table('COL_MAPPING');
  if (mapping.length === 0) throw new Unconvertible('Its mapping of columns is empty. Fill it in Talend.');
  const rows = { [step.input().connection.label]: main };
  const outputs = mapping.map((line) => ({
    flow,
    columns: step.columns().map((column) => {
      const source = line[column.name]?.trim();
      return outputColumn(column, source ? step.java(source, rows) : blankOf(column), [main]);
    }),
  }));
  addMap(step, main, { outputs });
}
