import type { Cell } from '../../model/trace.ts';
import { CellValue } from '../data/cell-value.tsx';

export function RowTable({ header, rows }: { header: readonly string[]; rows: readonly (readonly Cell[])[] }) {
  return (
    <table className="lesson-table">
      <thead>
        <tr>
          {header.map((name, at) => (
            <th key={at}>{name}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((row, line) => (
          <tr key={line}>
            {row.map((cell, at) => (
              <td key={at}>
                <CellValue cell={cell} />
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
