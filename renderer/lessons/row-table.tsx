import type { Cell } from '../../model/trace.ts';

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
              <td key={at}>{cell === null ? <i>null</i> : String(cell)}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
