import { memo, useRef } from 'react';
import { isCut, rowCount } from '../../model/lanes/job-lanes.ts';
import { laneCounts, type LaneView } from '../../model/lanes/lane-view.ts';
import { counted } from '../../model/values/counted.ts';
import { skewOf } from '../../model/values/skew.ts';
import { Message } from '../controls/message.tsx';
import { CountBars } from './count-bars.tsx';
import { headlineOf, skewLine } from './headline.ts';
import { LaneCard } from './lane-card.tsx';
import { ShortfallRows } from './shortfall-rows.tsx';

interface Props {
  readonly view: LaneView;
  readonly remarks: string;
  readonly hasFailed: boolean;
}

/** In pixels. */
const LEAST_WIDTH = { track: 102, lane: 190 };
const MOST_LANES_WITHOUT_CHART = 3;

/** There can be thousands of rows, which need not be drawn again at every edit. */
export const Lanes = memo(function Lanes({ view, remarks, hasFailed }: Props) {
  const cards = useRef<HTMLDivElement>(null);
  const { tracks, collected, stranding, shortfalls } = view;
  const { title, detail } = headlineOf(view, hasFailed);
  const counts = laneCounts(view);
  const most = Math.max(1, ...counts);
  const skew = skewOf(counts);
  // In a narrow lane the outputs go below the inputs, which must stand side by side.
  const sideBySide = counts.length === 2 ? tracks.filter(({ isOutput }) => !isOutput) : tracks;
  const width = Math.max(LEAST_WIDTH.lane, sideBySide.length * LEAST_WIDTH.track + 20);
  return (
    <>
      <p className="headline" role="status">
        <strong>
          <Message text={title} />
        </strong>{' '}
        {detail} <Message text={remarks} />{' '}
        {tracks.some(({ lanes }) => isCut(lanes)) && 'Each lane shows only its first rows; the counts are of all.'}
      </p>
      {skew && <p className="skew">{skewLine(skew)}</p>}
      {counts.length > MOST_LANES_WITHOUT_CHART && (
        <CountBars
          counts={counts}
          skewed={skew?.fullest}
          onChoose={(lane) => cards.current?.children[lane]?.scrollIntoView({ block: 'nearest' })}
        />
      )}
      <div
        className="lanes"
        ref={cards}
        style={{ gridTemplateColumns: `repeat(auto-fit, minmax(min(100%, ${width}px), 1fr))` }}
      >
        {counts.map((count, lane) => (
          <LaneCard key={lane} title={`Partition ${lane}`} lane={lane} tracks={tracks} stranding={stranding}>
            {counted(count, 'row')}
            {view.node !== undefined && ' in'}
            <span className="gauge">
              <span
                className="bar"
                data-skewed={lane === skew?.fullest}
                style={{ width: `${(100 * count) / most}%` }}
              />
            </span>
          </LaneCard>
        ))}
        {collected && (
          <LaneCard title="Collected" lane={0} tracks={[collected]}>
            {counted(rowCount(collected.lanes), 'row')}
          </LaneCard>
        )}
      </div>
      {shortfalls.map((shortfall) => (
        <ShortfallRows key={shortfall.track.link} shortfall={shortfall} />
      ))}
    </>
  );
});
