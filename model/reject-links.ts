import { parseEndpoint, type Job } from './job.ts';
import type { JobOutline } from './outline.ts';

/** The links that leave a reject port, or a map's output that catches rows. */
export function rejectLinks({ links = {} }: Job, { nodes }: JobOutline): string[] {
  return Object.entries(links).flatMap(([link, { from }]) => {
    const { node, port } = parseEndpoint(from);
    const output = nodes[node]?.outputs.find(({ name }) => port === undefined || name === port);
    return output?.role === 'reject' ? [link] : [];
  });
}
