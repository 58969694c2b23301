// A run's report as one HTML file, which loads nothing and has no script.

import type { RunNote, RunReport } from '../../model/run-event.ts';
import { grouped } from '../run/console.ts';
import type { Entry } from '../run/accounts/journal.ts';
import { usageDuring } from './charts.ts';
import { markup, type Content } from './markup.ts';
import type { RunFigures } from './run-figures.ts';
import { STYLE } from './style.ts';
import { timeline } from './timeline.ts';
import { byteSize, duration, rowsPerSecond } from './units.ts';
import type { Sample } from './usage-sampler.ts';

/** Further calls fold open in the overview. */
const MOST_SECTIONS = 24;
const MOST_OPEN_NOTES = 20;

export function reportPage(
  report: RunReport & RunFigures,
  root: Entry,
  samples: readonly Sample[],
  description?: string,
): string {
  const { job, status, failure, partitions, spilledBytes } = report;
  const calls = topCalls(root, []).slice(0, MOST_SECTIONS);
  const skipped = report.subjobs.filter((subjob) => subjob.status === 'skipped').map(({ name }) => name);
  const facts = [
    `Started ${report.startedAt.slice(0, 19).replace('T', ' ')} UTC`,
    `exit code ${report.exitCode}`,
    partitions === 1 ? '1 partition' : `up to ${partitions} partitions`,
    ...(spilledBytes > 0 ? [`${byteSize(spilledBytes)} spilled to disk`] : []),
  ];
  return markup`<!doctype html><html lang="en"><meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
    <meta name="viewport" content="width=device-width"><title>${job}: ${status}</title><style>${STYLE}</style>
    <main><h1>${job} <em class="${status}">${status}</em></h1>
    ${description !== undefined && markup`<p class="lead">${description}</p>`}<p>${facts.join(' · ')}${warningsLink(report.notes)}</p>
    ${failure && markup`<p class="failure">${failure.message}</p>`}
    ${totals(root, report.peakMemoryBytes)}
    ${timeline(
      root,
      usageDuring(root, samples),
      calls.map(({ entry }) => entry),
    )}
    ${skipped.length > 0 && markup`<p>Did not run: ${skipped.join(', ')}</p>`}
    ${calls.map((call, at) => callSection(call, at + 1, samples))}${notesSection(report.notes)}${linksSection(report.links)}
    <footer>Written by Millrace. Figures include all that ran beneath them. Rows/s counts the rows read, or else those
    written. A striped bar reaches from the first to the last of several runs.</footer></main></html>`.markup;
}

interface Call {
  readonly entry: Entry;
  readonly passes: readonly Entry[];
}

/** The calls that the job itself made, other than those that are summed. */
function topCalls({ children }: Entry, passes: readonly Entry[]): Call[] {
  return [...children.values()].flatMap((entry) => {
    if (entry.runs > 1) return [];
    return entry.job === undefined ? topCalls(entry, entry.isPass ? [...passes, entry] : passes) : { entry, passes };
  });
}

function callSection({ entry, passes }: Call, number: number, samples: readonly Sample[]): Content {
  const usage = usageDuring(entry, samples);
  const peak = usage.length > 0 ? Math.max(...usage.map(({ memoryBytes }) => memoryBytes)) : undefined;
  const values = new Set([...passes, entry].map((one) => one.values));
  const facts = [`The job ${entry.job ?? ''}`, ...values, `started after ${duration(entry.startMs)}`].filter(Boolean);
  return markup`<section id="call-${number}"><h2>${[entry, ...passes].map(({ name }) => name).join(', ')}
    <em class="${entry.status}">${entry.status}</em></h2><p>${facts.join(' · ')}</p>
    ${totals(entry, peak)}${timeline(entry, usage, [])}</section>`;
}

function totals(entry: Entry, peakBytes: number | undefined): Content {
  const figures = Object.entries({
    Time: duration(entry.elapsedMs),
    'Rows read': grouped(entry.rows.read),
    Written: grouped(entry.rows.written),
    Rejected: grouped(entry.rows.rejected),
    'Rows/s': rowsPerSecond(entry),
    'CPU time': duration(entry.cpuMs),
    'Peak memory': peakBytes === undefined ? '–' : byteSize(peakBytes),
  });
  return markup`<dl class="card">${figures.map(([title, figure]) => markup`<div><dt>${title}</dt><dd>${figure}</dd></div>`)}</dl>`;
}

/** The notes are at the end of what can be a long page. */
function warningsLink(notes: readonly RunNote[]): Content {
  const { length } = notes.filter(({ isWarning }) => isWarning);
  return (
    length > 0 && markup` · <a href="#notes"><em>${grouped(length)} ${length === 1 ? 'warning' : 'warnings'}</em></a>`
  );
}

function notesSection(notes: readonly RunNote[]): Content {
  const rows = notes.map(
    ({ node, link, message, isWarning }) =>
      markup`<tr><td>${node ?? link} ${isWarning && markup`<em>warning</em>`}<td>${message}`,
  );
  return markup`<a id="notes"></a>${folded('Notes', rows, markup`<tr><th>Where<th>Note`, rows.length <= MOST_OPEN_NOTES)}`;
}

function linksSection(links: RunReport['links']): Content {
  const rows = Object.entries(links).map(
    ([link, counts]) =>
      markup`<tr><td>${link}<td class="n">${grouped(counts.reduce((sum, one) => sum + one, 0))}<td>${counts.map(grouped).join(' · ')}`,
  );
  return folded('Rows per link', rows, markup`<tr><th>Link<th class="n">Rows<th>In each partition`, false);
}

function folded(title: string, rows: readonly Content[], head: Content, isOpen: boolean): Content {
  return (
    rows.length > 0 &&
    markup`<details${isOpen && ' open'}><summary><h2>${title} <small>${grouped(rows.length)}</small></h2></summary>
    <div class="card"><table>${head}${rows}</table></div></details>`
  );
}
