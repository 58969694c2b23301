import type { Job } from '../../model/job.ts';

/** The old and the new name of each link that has gone, while one with the same two ends has come. */
export function renamedLinks(before: Job, after: Job): [from: string, to: string][] {
  const come = linksOnlyIn(after, before);
  return linksOnlyIn(before, after).flatMap(([name, { from, to }]) => {
    const successor = come.find(([, link]) => link.from === from && link.to === to);
    return successor ? [[name, successor[0]]] : [];
  });
}

function linksOnlyIn({ links = {} }: Job, other: Job) {
  return Object.entries(links).filter(([name]) => !Object.hasOwn(other.links ?? {}, name));
}
