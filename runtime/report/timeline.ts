// The tree under one entry, with figures and a bar for each row, below charts on the same time axis.

import { grouped } from '../run/console.ts';
import type { Entry } from '../run/accounts/journal.ts';
import { charts, type Usage } from './charts.ts';
import { markup, type Content, type Html } from './markup.ts';
import { duration, rowsPerSecond, tickMs } from './units.ts';

/** A loop with more passes starts with them folded. */
const MOST_OPEN_PASSES = 4;

/** Entries in `sections` link to their section, which has their children. */
export function timeline(whole: Entry, usage: readonly Usage[], sections: readonly Entry[]): Html {
  const spanMs = whole.endMs - whole.startMs;
  const percent = (ms: number) => `${((100 * ms) / spanMs).toFixed(2)}%`;

  function rowsUnder(parent: Entry, depth: number): Content {
    return Array.from(parent.children.values(), (entry) => {
      const { name, job, values, status, runs, rows, startMs, endMs, elapsedMs } = entry;
      const section = sections.indexOf(entry);
      const folds = entry.children.size > 0 && section < 0;
      const kind = job === undefined ? (entry.children.size > 0 ? 'group' : '') : 'job';
      const about = [job !== name && job, values, runs > 1 && `${grouped(runs)} runs`].filter(Boolean).join(' · ');
      const cells = markup`<span class="name" style="--depth:${depth}">${section < 0 ? name : markup`<a href="#call-${section + 1}">${name}</a>`}
        ${status !== 'succeeded' && markup`<em>${status}</em>`} <small title="${about}">${about}</small></span>
        ${[duration(elapsedMs), count(rows.read), count(rows.written), rowsPerSecond(entry)].map((cell) => markup`<span>${cell}</span>`)}
        <span class="track" title="From ${duration(startMs - whole.startMs)} to ${duration(endMs - whole.startMs)}">
        <i class="${runs > 1 && 'sum'}" style="left:${percent(startMs - whole.startMs)};width:${percent(endMs - startMs)}"></i></span>`;
      if (!folds) return markup`<div class="row ${kind} ${status}">${cells}</div>`;
      const isOpen =
        status !== 'succeeded' || (entry.isPass ? parent.children.size <= MOST_OPEN_PASSES : job === undefined);
      return markup`<details${isOpen && ' open'}><summary class="row ${kind} ${status}">${cells}</summary>${rowsUnder(entry, depth + 1)}</details>`;
    });
  }

  const tick = tickMs(spanMs);
  const marks = Array.from({ length: Math.ceil((0.96 * spanMs) / tick) }, (_unused, at) => at * tick);
  return markup`<div class="card"><div class="timeline" style="--tick:${percent(tick)}">${charts(whole, usage)}
    <div class="row head">${['Job or subjob', 'Time', 'Read', 'Written', 'Rows/s'].map((title) => markup`<span>${title}</span>`)}
    <span class="axis">${marks.map((ms) => markup`<span style="left:${percent(ms)}">${ms > 0 ? duration(ms) : 0}</span>`)}</span></div>
    ${rowsUnder(whole, 0)}</div></div>`;
}

const count = (rows: number) => (rows > 0 ? grouped(rows) : '–');
