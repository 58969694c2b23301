import { Ban, Check, CircleAlert, Ellipsis, Equal, Funnel } from 'lucide-react';
import type { LookupResult, Verdict } from '../../model/map-sample.ts';
import { currentSheet } from './edited-map.ts';
import { GridCell } from './grid-cell.tsx';
import { shownRow, useSample } from './sample.ts';
import type { Field, Table } from './sheet.ts';
import './header-cells.css';

type Outcome = readonly [text: string, tone: string, detail?: string];

const VERDICTS: Record<Verdict, Outcome> = {
  takes: ['takes the row', 'succeeded'],
  filtered: ['filtered out', 'none'],
  unmatched: ['no match', 'none', 'An inner lookup missed this row.'],
  error: [
    'row error',
    'error',
    'A row with a row error reaches only a linked output that catches errors, or else fails the job.',
  ],
  uncaught: ['not this row', 'none'],
};

/** What follows a table's name. */
export function HeaderCells({ table, cursor }: { table: Table; cursor: Field | undefined }) {
  const { kind, name, lookup, output } = table;
  const outcome = useOutcome(table);
  const { keepUnmatched, onError } = currentSheet();
  return (
    <>
      <div role="gridcell" className="map-outcome" data-tone={outcome?.[1]} title={outcome?.[2] ?? outcome?.[0]}>
        {kind === 'main' && <span className="map-chip">main</span>}
        {kind === 'main' && keepUnmatched && <span className="map-chip clip">keeps unmatched</span>}
        {kind === 'main' && onError === 'drop' && <span className="map-chip clip">drops errors</span>}
        {lookup?.nullsMatch && (
          <Equal aria-label="Null keys match">
            <title>Null keys match</title>
          </Equal>
        )}
        {outcome && <OutcomeText outcome={outcome} />}
      </div>
      {lookup && (
        <>
          <GridCell field="join" cursor={cursor} className="map-chip" aria-haspopup="listbox" title="Join">
            {lookup.join}
            <span className="map-roomy">join</span>
          </GridCell>
          <GridCell field="match" cursor={cursor} className="map-chip" aria-haspopup="listbox" title="Match">
            {lookup.match}
          </GridCell>
        </>
      )}
      {output && (
        <>
          <GridCell
            field="catches"
            cursor={cursor}
            className="map-chip"
            aria-haspopup="listbox"
            title="Which rows it gets"
            data-tone={output.catches ? 'error' : 'none'}
          >
            {output.catches ? `catches ${output.catches}` : 'ordinary rows'}
          </GridCell>
          <GridCell field="filter" cursor={cursor} className="map-tool" aria-label="Filter" title="Filter">
            <Funnel />
          </GridCell>
        </>
      )}
      {table.rows[0]?.fields.includes('menu') && (
        <GridCell
          field="menu"
          cursor={cursor}
          className="map-tool"
          aria-haspopup="listbox"
          aria-label={`Actions of ${name}`}
        >
          <Ellipsis />
        </GridCell>
      )}
    </>
  );
}

function OutcomeText({ outcome: [text, tone] }: { outcome: Outcome }) {
  const Icon = tone === 'succeeded' ? Check : tone === 'error' ? CircleAlert : Ban;
  return (
    <>
      <Icon />
      <span className="clip map-roomy">{text}</span>
    </>
  );
}

function useOutcome({ index, lookup, output }: Table): Outcome | undefined {
  const row = useSample(shownRow);
  const [result, verdict] = [lookup && row?.lookups[index], output && row?.outputs[index]];
  return result && lookup ? lookupOutcome(result, lookup.match) : verdict ? VERDICTS[verdict] : undefined;
}

function lookupOutcome({ matches, shown, repeated }: LookupResult, match: string): Outcome {
  if (repeated !== undefined) {
    const cause = repeated === '' ? 'It has no key, and more than one row' : `It has ${repeated} more than once`;
    return [
      repeated === '' ? 'no key' : 'repeated key',
      'error',
      `${cause}, which fails the job. Set its match to first, last or all.`,
    ];
  }
  if (matches === 0) return ['no match', 'warning'];
  if (matches === 1) return ['matched', 'succeeded'];
  const fate = match === 'all' ? `Each makes a pass, and this is pass ${shown + 1}` : `The ${match} is taken`;
  return [`match ${shown + 1} of ${matches}`, 'succeeded', `${matches} rows match. ${fate}.`];
}
