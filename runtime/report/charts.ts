// CPU and memory while one entry ran, as rows of its timeline.

import { MIB } from '../../model/values/byte-units.ts';
import type { Entry } from '../run/accounts/journal.ts';
import { markup, type Content } from './markup.ts';
import { byteSize, cores } from './units.ts';
import type { Sample } from './usage-sampler.ts';

export interface Usage {
  readonly untilMs: number;
  readonly cores: number;
  readonly memoryBytes: number;
}

const MOST_STEPS = 160;

/** Each step has the mean of the CPU and the most of the memory. An entry too short for three steps has none. */
export function usageDuring({ startMs, endMs, job }: Entry, samples: readonly Sample[]): Usage[] {
  const first = Math.max(
    0,
    samples.findLastIndex(({ atMs }) => atMs <= startMs),
  );
  const during = samples.slice(first).filter((_sample, at) => (samples[first + at - 1]?.atMs ?? -Infinity) < endMs);
  if (during.length < 4) return [];
  // A call's first and last steps reach into its neighbours, whose memory must not pass for its own.
  const own = (at: number) => (job === undefined ? at : Math.min(Math.max(at, 2), during.length - 2));
  const stride = Math.ceil(during.length / MOST_STEPS);
  const steps: Usage[] = [];
  for (let at = 0; at < during.length - 1; at += stride) {
    const [from, ...later] = during.slice(at, at + stride + 1);
    const to = later.at(-1);
    if (!from || !to) continue;
    steps.push({
      untilMs: Math.min(to.atMs, endMs),
      // The system counts CPU time in ticks, so a step of a few milliseconds would show far too much.
      cores: (to.cpuMs - from.cpuMs) / Math.max(20, to.atMs - from.atMs),
      memoryBytes: Math.max(...later.map((_sample, next) => during[own(at + 1 + next)]?.memoryBytes ?? 0)),
    });
  }
  return steps;
}

export function charts(entry: Entry, usage: readonly Usage[]): Content {
  if (usage.length === 0) return undefined;
  const mostCores = Math.max(1, Math.ceil(Math.max(...usage.map((step) => step.cores)) - 0.15));
  const peak = Math.max(...usage.map((step) => step.memoryBytes));
  const unit = 2 ** Math.floor(Math.log2(Math.max(MIB, peak / 2)));
  const mostBytes = Math.ceil(peak / unit) * unit;
  const chart = (kind: string, title: string, about: string, top: string, share: (step: Usage) => number) => {
    const x = ({ untilMs }: Usage) => ((1000 * (untilMs - entry.startMs)) / (entry.endMs - entry.startMs)).toFixed(1);
    const y = (step: Usage) => (100 - 100 * Math.min(1, share(step))).toFixed(1);
    const line = usage.map((step, at) => `${at === 0 ? 'M0 ' : 'V'}${y(step)}H${x(step)}`).join('');
    return markup`<div class="row chart ${kind}"><p><b>${title}</b><br>${about}</p><small><span>${top}</span>0</small>
      <svg class="track" viewBox="0 0 1000 100" preserveAspectRatio="none" role="img" aria-label="${title}: ${about}">
      <path class="area" d="${line}V100H0Z"/><path d="${line}"/></svg></div>`;
  };
  return [
    chart(
      'cpu',
      'CPU',
      `${cores(entry.cpuMs / entry.elapsedMs)} on average, over all threads`,
      cores(mostCores),
      (step) => step.cores / mostCores,
    ),
    chart(
      'memory',
      'Memory',
      `${byteSize(peak)} resident in the highest sample`,
      byteSize(mostBytes),
      (step) => step.memoryBytes / mostBytes,
    ),
  ];
}
