import { literal } from '../../../../components-lib/code.ts';
import { PRINTED_DATE } from '../../../../model/values/java/date-pattern.ts';
import type { JavaValue } from '../../java/values.ts';
import type { Step } from '../../step.ts';
import { Unconvertible } from '../../unconvertible.ts';
import { computing, oneRow } from './control-step.ts';
import { exactly } from './file-operations.ts';

export function tFileProperties(step: Step): void {
  const java = step.settings.raw('FILENAME');
  const details = step.settings.flag('MD5') ? ['access', 'md5'] : ['access'];
  // A file that a tFileList has just found is there. Any other may be missing, which gives a row of nulls.
  const isListed = /^[\s()]*(String)?[\s)]*globalMap\.get\("\w+_CURRENT_FILEPATH"\)[\s)]*$/.test(java);
  const missing = isListed ? { ifNone: 'fail' } : { ifNoFolder: 'continue' };
  const once = isListed ? undefined : oneRow(step);
  const file = step.add(
    { component: 'list-files', ...exactly(step.path(java)), ...missing, entries: 'all', absolute: true, details },
    'file',
  );
  const values = propertiesOf(file.link, !isListed, details.includes('md5'));
  const map = computing(step.columns(), ({ name }) => {
    if (Object.hasOwn(values, name)) return values[name];
    throw new Unconvertible(`Its column \`${name}\` is no property of a file.`);
  });
  const tail = once ? once.into({ ...map, lookups: [{ link: file.link, keys: [] }] }) : file.into(map);
  if (once) step.join(file, `${tail.node}.lookup`);
  tail.give();
}

function propertiesOf(row: string, mayBeNull: boolean, hasMd5: boolean): Record<string, JavaValue | undefined> {
  const value = (code: string, type: JavaValue['type'] = 'String') => ({ code, type, mayBeNull });
  const guarded = (column: string, code: string) =>
    mayBeNull ? `(${row}.${column} === null ? null : ${code})` : `(${code})`;
  return {
    abs_path: value(`${row}.path`),
    dirname: value(`${row}.folder`),
    basename: value(`${row}.name`),
    mode_string: value(
      guarded('path', `(${row}.readable === true ? 'r' : '-') + (${row}.writable === true ? 'w' : '-')`),
    ),
    size: value(`${row}.size`, 'Long'),
    mtime: value(guarded('modified', `Dates.between('1970-01-01 00:00:00', ${row}.modified, 'millisecond')`), 'Long'),
    mtime_string: value(`Dates.format(${row}.modified, ${literal(PRINTED_DATE)})`),
    md5: hasMd5 ? { ...value(`${row}.md5`), mayBeNull: true } : undefined,
  };
}
