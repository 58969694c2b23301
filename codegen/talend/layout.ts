import type { Job } from '../../model/job.ts';
import { nodeNamed, type Conversion } from './conversion.ts';

export function layOut({ source, draft }: Conversion): Pick<Job, 'layout' | 'notes'> {
  const layout: NonNullable<Job['layout']> = {};
  for (const [name, { origin }] of draft.nodes) {
    const [x, y] = nodeNamed(source, origin)?.at ?? [0, 0];
    layout[name] = [x * 2, y * 2];
  }
  return { layout };
}
