import type { ReactNode } from 'react';
import type { LaneView, Track } from '../../model/lanes/lane-view.ts';
import { LaneRow } from './lane-row.tsx';

interface Props {
  readonly title: string;
  readonly lane: number;
  readonly tracks: readonly Track[];
  readonly stranding?: LaneView['stranding'];
  /** The end of the heading. */
  readonly children: ReactNode;
}

export function LaneCard({ title, lane, tracks, stranding, children }: Props) {
  return (
    <section className="lane" aria-label={title}>
      <header>
        <h3 className="grow">{title}</h3>
        {children}
      </header>
      <div className="tracks" tabIndex={0}>
        {tracks.map((track) => {
          const { link, isOutput, lanes } = track;
          const { count = 0, rows = [] } = lanes[lane] ?? {};
          return (
            <div key={link} className="track" data-output={isOutput}>
              {tracks.length > 1 && <h4 className="clip">{link}</h4>}
              <ul aria-label={link}>
                {rows.map((row, at) => (
                  <LaneRow key={at} row={row} track={track} elsewhere={stranding?.elsewhere.get(row)} />
                ))}
              </ul>
              {count === 0 && <p className="no-value">no rows</p>}
              {count > rows.length && <p className="muted">and {(count - rows.length).toLocaleString('en')} more</p>}
            </div>
          );
        })}
      </div>
    </section>
  );
}
