import type { Column } from '../../model/values/column.ts';
import { clearLineage, showLineage, useLineage } from '../lineage/lineage-store.ts';

export function ColumnTable({ link, columns }: { link: string; columns: readonly Column[] }) {
  const { lit, chosen } = useLineage();
  return (
    <>
      <p className="muted">Choose a column to see where it comes from and where it goes.</p>
      <table className="column-table" aria-label="Columns">
        <tbody>
          {columns.map(({ name, type, nullable }) => {
            const isChosen = chosen?.link === link && chosen.column === name;
            return (
              <tr key={name} data-lit={lit?.links[link]?.includes(name)}>
                <th scope="row">
                  <button aria-pressed={isChosen} onClick={() => (isChosen ? clearLineage() : showLineage(link, name))}>
                    <code>{name}</code>
                  </button>
                </th>
                <td>{type}</td>
                <td>{nullable && 'nullable'}</td>
              </tr>
            );
          })}
        </tbody>
      </table>
    </>
  );
}
