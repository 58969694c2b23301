// No column can hold any Object. But many of Talend's only ever hold text.

import { nodeNamed } from './conversion.ts';
import type { TalendJob, TalendNode } from './item/process.ts';
import { retyped } from './retype.ts';

/** These read text into an Object, or assign it in Java, where any other value is then refused. */
const GIVES_TEXT =
  /^t(FileInput(Delimited|Positional|Regex)|Extract(Delimited|Positional|Regex)Fields|FixedFlowInput|RowGenerator|Map|Java\w*)$/;

function objectsOf(node: TalendNode | undefined): string[] {
  const columns = node?.schemas.flatMap((schema) => schema.columns) ?? [];
  return columns.filter(({ type }) => type === 'Object').map(({ name }) => name);
}

export function withObjectsAsText(job: TalendJob): TalendJob {
  const holdsText = (node: TalendNode) => {
    const sources = job.connections.filter(({ target }) => target === node.name).map(({ source }) => source);
    const given = sources.flatMap((source) => objectsOf(nodeNamed(job, source)));
    return GIVES_TEXT.test(node.component) || objectsOf(node).every((name) => given.includes(name));
  };
  return job.nodes.every(holdsText) ? retyped(job, 'Object', 'String') : job;
}
