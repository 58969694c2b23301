import type { LinkDifference, TracedRow } from '../../model/trace.ts';
import { CellText } from '../controls/cell-text.tsx';

interface Line {
  readonly kind: keyof typeof TONES;
  readonly row: TracedRow;
  /** The row with one partition, if it changed. */
  readonly was?: TracedRow;
}

const TONES = { missing: 'error', extra: 'hint', changed: 'warning' };

export function DifferenceTable({ difference: { missing, extra, changed } }: { difference: LinkDifference }) {
  const lines = [
    ...missing.shown.map((row): Line => ({ kind: 'missing', row })),
    ...extra.shown.map((row): Line => ({ kind: 'extra', row })),
    ...changed.shown.map(({ one, many }): Line => ({ kind: 'changed', row: many, was: one })),
  ];
  const columns = Object.keys(lines[0]?.row ?? {});
  const unlisted = missing.count + extra.count + changed.count - lines.length;
  return (
    <div className="difference-table">
      <table>
        <thead>
          <tr>
            <td />
            {columns.map((column) => (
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
              {columns.map((column) => (
                <td key={column}>
                  {was === undefined || was[column] === row[column] ? (
                    <CellText cell={row[column]} />
                  ) : (
                    <mark>
                      <del>
                        <CellText cell={was[column]} />
                      </del>
                      {' → '}
                      <CellText cell={row[column]} />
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
