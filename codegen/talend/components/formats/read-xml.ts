// tFileInputXML.

import { member } from '../../../../components-lib/code.ts';
import { namesOf } from '../../../../model/column-types.ts';
import { parseLoop, pathOfColumn } from '../../../../model/values/xml-path.ts';
import { blankOf } from '../../java/column-values.ts';
import { computed } from '../../java/values.ts';
import type { TalendColumn } from '../../schema.ts';
import type { Step } from '../../step.ts';
import { Unconvertible } from '../../unconvertible.ts';
import { encodingOf, numberMarks } from '../fields/file-marks.ts';
import { foundField } from '../fields/found-fields.ts';
import { giveFields, hasRejects } from '../fields/give-fields.ts';
import { countSetting } from '../setting-values.ts';

export function tFileInputXML(step: Step): void {
  const { settings } = step;
  // No DTD is ever fetched, and a name without a prefix matches in any namespace.
  settings.ignore('IGNORE_DTD', 'IGNORE_NS');
  if (settings.flag('USE_SEPARATOR'))
    throw new Unconvertible('It joins the values of a path with a separator. Loop over them, and combine the rows.');
  const columns = step.columns().flatMap((column) => {
    const from = pathOf(step, column);
    return from === undefined
      ? []
      : [{ name: column.name, type: 'string', nullable: true, ...(from !== column.name && { from }) }];
  });
  if (columns.length === 0) throw new Unconvertible('None of its columns has a query.');
  const records = step.add({
    component: 'read-xml',
    path: step.path(settings.raw('FILENAME')),
    loop: loopOf(step),
    ifSeveral: 'first',
    allowEmpty: true,
    encoding: encodingOf(step),
    ...(!settings.flag('DIE_ON_ERROR') && { ifMissing: 'no-rows' }),
    columns,
  });
  const limit = countSetting(step, 'LIMIT');
  const rows = limit === undefined ? records : records.into({ component: 'limit', count: limit }, 'limit');
  const reading = { ...numberMarks(step), strictDates: settings.flag('CHECK_DATE') };
  const names = namesOf(columns);
  const fieldsAt = (link: string) =>
    step
      .columns()
      .map((column) =>
        names.includes(column.name)
          ? foundField(step, column, computed(member(link, column.name), 'String', true), reading)
          : { column, value: blankOf(column) },
      );
  const isPlain = fieldsAt(rows.link).every(({ column, value }) => value.code === member(rows.link, column.name));
  if (isPlain && !hasRejects(step)) rows.give();
  else giveFields(step, { pipe: rows, names, role: 'values' }, (link) => ({ fields: fieldsAt(link) }));
}

function loopOf(step: Step): string {
  // A path starts at the document in Talend, and at any depth here.
  const loop = step
    .constant(step.settings.raw('LOOP_QUERY'))
    .trim()
    .replace(/^(?!\/)/, '/');
  const steps = parseLoop(loop);
  if ('fault' in steps) throw new Unconvertible(`Its loop, \`${loop}\`, ${steps.fault}.`);
  return loop;
}

function pathOf(step: Step, { name }: TalendColumn): string | undefined {
  const row = step.settings.rowOf('MAPPING', name);
  const from = step.constant(row?.QUERY ?? '').trim();
  if (from === '') return undefined;
  if (row?.NODECHECK === 'true') throw new Unconvertible(`\`${name}\` gets nodes as XML. Read their values instead.`);
  const path = pathOfColumn({ name, from });
  if ('fault' in path) throw new Unconvertible(`The query of \`${name}\`, \`${from}\`, ${path.fault}.`);
  return from;
}
