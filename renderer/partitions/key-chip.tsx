import { Fragment } from 'react';
import { keyIdentity } from '../../model/lanes/row-keys.ts';
import type { TracedRow } from '../../model/trace.ts';
import type { Column } from '../../model/values/column.ts';
import { NamedCell } from '../data/named-cell.tsx';
import './key-chip.css';

/** All are dark enough for white text. */
const COLOURS = [
  '#475569',
  '#2563eb',
  '#0f7a55',
  '#c2410c',
  '#7c3aed',
  '#0e7490',
  '#be185d',
  '#4d7c0f',
  '#92400e',
  '#4338ca',
  '#a21caf',
];

/** A key has the same colour on every link. Neighbouring numbers and words have different ones. */
function colourOf(identity: string): string | undefined {
  let hash = 0;
  for (let at = 0; at < identity.length; at++) hash = (hash * 31 + identity.charCodeAt(at)) % 1_000_003;
  return COLOURS[hash % COLOURS.length];
}

export function KeyChip({ row, keys }: { row: TracedRow; keys: readonly Column[] }) {
  return (
    <span
      className="key-chip clip"
      style={{ background: colourOf(keyIdentity(row, keys)) }}
      title={keys.map(({ name }) => `${name}: ${String(row[name])}`).join('\n')}
    >
      {keys.map(({ name }, at) => (
        <Fragment key={at}>
          {at > 0 && ', '}
          <NamedCell row={row} name={name} columns={keys} />
        </Fragment>
      ))}
    </span>
  );
}
