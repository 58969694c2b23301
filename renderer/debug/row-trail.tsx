import { useEffect, useRef } from 'react';
import type { RowCrossing, DebuggedLink } from '../../model/debug.ts';
import { Message } from '../controls/message.tsx';
import { RowStrip } from '../data/row-strip.tsx';
import { seek } from '../state/editing.ts';
import type { Session } from './debug-store.ts';

interface Props {
  readonly label: string;
  readonly trail: readonly RowCrossing[];
  readonly links: Session['links'];
  /** The link on which the row waits. */
  readonly at?: string;
  /** The row has gone as far as it will. */
  readonly isThrough: boolean;
}

/** One row, on each link that it has crossed. */
export function RowTrail({ label, trail, links, at, isThrough }: Props) {
  const current = useRef<HTMLLIElement>(null);
  useEffect(() => {
    current.current?.scrollIntoView({ block: 'nearest' });
  }, [trail]);
  return (
    <ul className="row-trail" aria-label={label}>
      {trail.map((crossing) => {
        const { link, row, matches } = crossing;
        const way = links[link];
        const isAt = link === at && matches === undefined;
        const wentOn = trail.some((next) => links[next.link]?.parent === link);
        const remark = way && remarkOn(crossing, way, wentOn, isThrough);
        return (
          <li key={link} ref={isAt ? current : undefined} aria-current={isAt} data-lookup={matches !== undefined}>
            <div className="trail-link">
              <button className="link-button clip" onClick={() => seek({ link })}>
                {link}
              </button>
              <small className="clip muted">{matches === undefined ? `to ${way?.to ?? ''}` : 'lookup'}</small>
            </div>
            <div>
              {row && (
                <RowStrip
                  label={`Row on ${link}`}
                  row={row}
                  columns={way?.columns}
                  before={matches === undefined ? trail.find((one) => one.link === way?.parent)?.row : undefined}
                />
              )}
              {remark !== undefined && (
                <p className="muted">
                  <Message text={remark} />
                </p>
              )}
            </div>
          </li>
        );
      })}
    </ul>
  );
}

function remarkOn(
  { matches }: RowCrossing,
  { to, fate }: DebuggedLink,
  wentOn: boolean,
  isThrough: boolean,
): string | undefined {
  if (matches === 0) return 'No match.';
  if (matches !== undefined) return matches > 1 ? `The first of ${matches} matches.` : undefined;
  if (wentOn) return undefined;
  return {
    loads: `\`${to}\` keeps it in its lookup.`,
    holds: `It waits for \`${to}\`, whose rows come later.`,
    writes: `\`${to}\` would write it. Nothing is written here.`,
    passes: isThrough ? `\`${to}\` passed nothing on.` : undefined,
  }[fate];
}
