import type { RowShortfall } from '../../model/lanes/lane-view.ts';
import { counted } from '../../model/values/counted.ts';
import { LaneRow } from './lane-row.tsx';

const MOST_LISTED = 12;

export function ShortfallRows({ shortfall: { track, rows, missing, extra } }: { shortfall: RowShortfall }) {
  if (missing.length + extra.length === 0) {
    return (
      <p className="muted">
        <code>{track.link}</code> has {counted(rows.many, 'row')}, against {rows.one.toLocaleString('en')} with one
        partition. Compare lists those that differ.
      </p>
    );
  }
  const lists = [
    { title: `Missing from ${track.link}`, listed: missing },
    { title: `Extra on ${track.link}`, listed: extra },
  ];
  return lists
    .filter(({ listed }) => listed.length > 0)
    .map(({ title, listed }) => (
      <ul key={title} className="shortfall" aria-label={title}>
        <li className="muted">{title}, against one partition:</li>
        {listed.slice(0, MOST_LISTED).map((row, at) => (
          <LaneRow key={at} row={row} track={track} />
        ))}
        {listed.length > MOST_LISTED && <li className="muted">and {listed.length - MOST_LISTED} more</li>}
      </ul>
    ));
}
