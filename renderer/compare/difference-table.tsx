import type { LinkDifference, TracedRow } from '../../model/trace.ts';
import type { Column } from '../../model/values/column.ts';
import { NamedCell } from '../data/named-cell.tsx';

interface Line {
  readonly kind: keyof typeof TONES;
  readonly row: TracedRow;
  /** The row with one partition, if it changed. */
  readonly was?: TracedRow;
}

const TONES = { missing: 'error', extra: 'hint', changed: 'warning' };

interface Props {
  readonly difference: LinkDifference;
  readonly columns: readonly Column[];
}

export function DifferenceTable({ difference: { missing, extra, changed }, columns }: Props) {
  const lines = [
    ...missing.shown.map((row): Line => ({ kind: 'missing', row })),
    ...extra.shown.map((row): Line => ({ kind: 'extra', row })),
    ...changed.shown.map(({ one, many }): Line => ({ kind: 'changed', row: many, was: one })),
  ];
  const names = Object.keys(lines[0]?.row ?? {});
  const unlisted = missing.count + extra.count + changed.count - lines.length;
  return (
    <div className="difference-table">
      <table>
        <thead>
          <tr>
            <td />
            {names.map((column) => (
              <th key={column} scope="col">
                {column}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {lines.map(({ kind, row, was }, at) => (
            <tr key={at}>
              <th scope="row">
                <span className="pill" data-tone={TONES[kind]}>
                  {kind}
                </span>
              </th>
              {names.map((column) => (
                <td key={column}>
                  {was === undefined || was[column] === row[column] ? (
                    <NamedCell row={row} name={column} columns={columns} />
                  ) : (
                    <mark>
                      <del>
                        <NamedCell row={was} name={column} columns={columns} />
                      </del>
                      {' → '}
                      <NamedCell row={row} name={column} columns={columns} />
                    </mark>
                  )}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      {unlisted > 0 && <p className="muted">and {unlisted.toLocaleString('en')} more</p>}
    </div>
  );
}
