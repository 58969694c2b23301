// Every problem of a map, at the cell where it can be mended.

import { formatPath, type Diagnostic, type Severity, type SettingPath } from '../../model/diagnostic.ts';
import type { CellChecks, CellFault } from '../../model/expression-help.ts';
import type { Fix } from '../../model/fix.ts';
import { checkOf } from './checks.ts';
import { rowAt, type Field, type Row, type Sheet } from './sheet.ts';

export interface MapProblem extends CellFault {
  readonly severity: Severity;
  /** Absent for one about the whole node. */
  readonly row?: Row;
  readonly field?: Field;
  readonly fixes?: readonly Fix[];
  /** A setting that the map does not know, and that can only be removed. */
  readonly stray?: SettingPath;
}

const FIELDS: Partial<Record<string, Field>> = {
  value: 'value',
  filter: 'value',
  type: 'type',
  nullable: 'type',
  join: 'join',
  match: 'match',
  catches: 'catches',
};

export function fieldAt(row: Row, path: SettingPath): Field | undefined {
  const wanted = FIELDS[path.at(-1) ?? ''] ?? 'name';
  return row.fields.find((field) => field === wanted) ?? row.fields[0];
}

/** `diagnostics` are the job's. The cells' own checks come sooner and go further, so they have the say on expressions. */
export function mapProblems(sheet: Sheet, cells: CellChecks, diagnostics: readonly Diagnostic[], node: string) {
  const inCells = [...sheet.byId.values()].flatMap((row): MapProblem[] => {
    const { fault, lacksType, type = '' } = checkOf(cells, row) ?? {};
    if (fault) return [{ ...fault, severity: 'error', row, field: 'value' }];
    if (row.kind === 'key' && row.table.columns && row.input === undefined) {
      return [{ message: `\`${row.table.name}\` has no such column.`, severity: 'error', row, field: 'name' }];
    }
    const message = 'It is computed, so its column needs a type.';
    return lacksType ? [{ message, repairs: [{ kind: 'type', type }], severity: 'error', row, field: 'type' }] : [];
  });

  const others = diagnostics.flatMap(({ path = [], link, code, severity, message, fixes, ...place }): MapProblem[] => {
    if (place.node !== node) return [];
    const row = link === undefined ? rowAt(sheet, path) : undefined;
    const isCellsOwn = formatPath(path) in cells && path.at(-1) !== 'remember';
    const isUnknownKey = row?.kind === 'key' && !row.input && code === 'unknown-column';
    if (row && (isCellsOwn || isUnknownKey)) return [];
    const stray = code === 'invalid-job' && link === undefined && path.length > 0 ? path : undefined;
    const isEmpty = row?.table.output?.columns.length === 0 && path.at(-1) === 'columns';
    const text = isEmpty ? 'It has no columns yet.' : row ? withoutPlace(message, node, path) : message;
    return [{ message: text, severity, fixes, stray, row, field: row && fieldAt(row, path) }];
  });
  return [...inCells, ...others];
}

function withoutPlace(message: string, node: string, path: SettingPath): string {
  const setting = path.findLast((step) => typeof step === 'string');
  return message.replace(`In \`${node}\`, \`${formatPath(path)}\``, () => `\`${setting ?? ''}\``);
}
