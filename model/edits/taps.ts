// A trace sees a link's rows where they arrive. A tap shows where they set out: it is a second link from the same port,
// which leaves every row in its partition and ends in a filter that drops them all.

import type { Job } from '../job.ts';
import { freeName } from './names.ts';

/** `taps` leads from each link to its tap. All that is new comes last, so nothing else changes its turn. */
export function withTaps(job: Job): { job: Job; taps: Map<string, string> } {
  const [nodes, links] = [{ ...job.nodes }, { ...job.links }];
  const free = (wanted: string) => freeName(wanted, [...Object.keys(nodes), ...Object.keys(links)]);

  function addTap(port: string): string {
    const [tap, end] = [free('tap'), free('tapEnd')];
    nodes[tap] = { component: 'filter', condition: 'false' };
    nodes[end] = { component: 'log-rows' };
    links[tap] = { from: port, to: tap, partition: { method: 'same' } };
    links[end] = { from: tap, to: end };
    return tap;
  }

  const taps = new Map<string, string>();
  const tapOfPort = new Map<string, string>();
  for (const [name, { from }] of Object.entries(job.links ?? {})) {
    const tap = tapOfPort.get(from) ?? addTap(from);
    tapOfPort.set(from, tap);
    taps.set(name, tap);
  }
  return { job: { ...job, nodes, links }, taps };
}
