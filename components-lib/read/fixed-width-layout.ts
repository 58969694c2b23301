// The settings of `read-fixed-width`, and what can be wrong with them.

import { z } from 'zod';
import { namesOf } from '../../model/column-types.ts';
import { identifier } from '../../model/setting-schemas.ts';
import { refuseRepeats } from '../column-checks.ts';
import { REJECT, type Surroundings } from '../component.ts';
import { encoding, fileColumn, readPath, spellingSettings } from '../settings/file-settings.ts';
import { checkReadDecimals, impliedDecimals, position, skippedLines, widthUnit } from '../settings/line-settings.ts';
import { checkReaderColumns, positionalColumn, sortedBySetting } from './reader-columns.ts';

const fixedColumns = z.array(
  positionalColumn.extend({
    start: position.optional().describe('From 1. Unless it is set, right after the column before.'),
    width: position.describe('How many characters it takes.'),
    impliedDecimals,
  }),
);

const recordType = z
  .strictObject({
    name: identifier.describe('Of its port.'),
    code: z.string().min(1).describe('The text that marks its lines.'),
    length: position.optional().describe('What each of its lines must measure.'),
    columns: fixedColumns.optional().describe('They follow the columns that all types have.'),
  })
  .meta({ title: 'Record type' });

export const fixedWidthSettings = z.strictObject({
  path: readPath,
  columns: fixedColumns.optional().meta({
    title: 'Columns',
    description: 'Cut out by position. With record types, these are the columns that all types start with.',
  }),
  recordTypes: z.array(recordType).optional().meta({
    title: 'Record types',
    description: 'For a file that mixes several layouts. Each has a port of its own.',
  }),
  codeStart: position.optional().meta({
    title: 'Position of the code',
    description: "Where a line has its record type's code.",
    default: 1,
    when: { recordTypes: 'set' },
  }),
  ...skippedLines,
  recordLength: position.optional().meta({
    title: 'Record length',
    description: 'A line of another length is a row error. A file with no line ends is cut into records by it.',
    more: 'Layout',
  }),
  count: widthUnit,
  trim: z.enum(['both', 'end', 'none']).optional().meta({
    title: 'Trim text',
    description: 'Which spaces around text are padding.',
    default: 'both',
    more: 'Values',
  }),
  encoding,
  ...spellingSettings,
  fileColumn,
  sortedBy: sortedBySetting,
});

type Settings = z.infer<typeof fixedWidthSettings>;
export type FixedColumn = z.infer<typeof fixedColumns>[number];

export function checkLayout(
  { columns: shared = [], recordTypes = [], ...given }: Settings,
  surroundings: Surroundings,
): void {
  if (shared.length === 0 && recordTypes.length === 0) surroundings.fault(['columns'], 'needs at least one column.');
  checkReaderColumns(surroundings, shared, given.sortedBy);
  const sharedEnd = checkFields(surroundings, shared, 0, given.recordLength);
  refuseRepeats(surroundings, namesOf(recordTypes), (at) => ['recordTypes', at, 'name']);
  const codes = recordTypes.map(({ code }) => code);
  refuseRepeats(surroundings, codes, (at) => ['recordTypes', at, 'code']);

  for (const [at, { name, length = given.recordLength, columns = [] }] of recordTypes.entries()) {
    const place = ['recordTypes', at];
    if (name === REJECT.name) surroundings.fault([...place, 'name'], 'is the name of the port for bad records.');
    if (shared.length + columns.length === 0 && surroundings.isLinked(name)) {
      surroundings.fault([...place, 'columns'], 'needs at least one column, since its port has a link.');
    }
    const taken = columns.findIndex((column) => namesOf(shared).includes(column.name));
    if (taken >= 0) surroundings.fault([...place, 'columns', taken, 'name'], 'is the name of a shared column.');
    const inType: Surroundings = {
      ...surroundings,
      fault: (path, ...rest) => surroundings.fault([...place, ...path], ...rest),
    };
    checkReaderColumns(inType, columns);
    checkFields(inType, columns, sharedEnd, length);
  }
}

/** Gives the last position of the last column. `end` is that of the column before the first. */
function checkFields(
  surroundings: Surroundings,
  columns: readonly FixedColumn[],
  end: number,
  length = Infinity,
): number {
  for (const [at, column] of columns.entries()) {
    end = (column.start ?? end + 1) + column.width - 1;
    if (end > length) surroundings.fault(['columns', at, 'width'], `ends at ${end}, beyond the record's ${length}.`);
  }
  checkReadDecimals(surroundings, columns);
  return end;
}
