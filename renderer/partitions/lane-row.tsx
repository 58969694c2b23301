import { Fragment } from 'react';
import type { Track } from '../../model/lanes/lane-view.ts';
import type { TracedRow } from '../../model/trace.ts';
import { NamedCell } from '../data/named-cell.tsx';
import { KeyChip } from './key-chip.tsx';

interface Props {
  readonly row: TracedRow;
  readonly track: Track;
  /** The other partitions that hold rows which belong with this one. */
  readonly elsewhere?: readonly number[];
}

const MOST_LANES_NAMED = 2;

export function LaneRow({ row, track: { keys, columns }, elsewhere }: Props) {
  const cells = Object.entries(row);
  const others = cells.filter(([column]) => !keys.some(({ name }) => name === column));
  return (
    <li
      className="lane-row"
      data-stranded={elsewhere !== undefined}
      title={cells.map(([column, cell]) => `${column}: ${String(cell)}`).join('\n')}
    >
      <KeyChip row={row} keys={keys} />
      <span className="clip grow">
        {others.map(([column], at) => (
          <Fragment key={column}>
            {at > 0 && ' · '}
            <NamedCell row={row} name={column} columns={columns} />
          </Fragment>
        ))}
      </span>
      {elsewhere && (
        <small title={`Belongs with rows in partition ${elsewhere.join(', ')}`}>
          →{elsewhere.slice(0, MOST_LANES_NAMED).join(',')}
          {elsewhere.length > MOST_LANES_NAMED && '…'}
        </small>
      )}
    </li>
  );
}
