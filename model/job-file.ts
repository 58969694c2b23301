// From a job file's text to a job, or to what is wrong with it.

import { diagnostic, formatPath, type Diagnostic, type Place, type SettingPath } from './diagnostic.ts';
import { isRecord, valueAt } from './edits/setting-values.ts';
import { JOB_TOO_LARGE, MAX_JOB_BYTES } from './job-size.ts';
import { jobSchema, type Job } from './job.ts';
import { parseJsonText } from './json-text.ts';
import { findFaults } from './schema-faults.ts';

export interface ParsedJob {
  /** Absent if the file is damaged. Its keys are in the file's order. */
  readonly job?: Job;
  readonly diagnostics: readonly Diagnostic[];
  /** Adds the line and column in the file, as near to the place as the file goes. */
  readonly locate: (found: Diagnostic) => Diagnostic;
}

const MAX_NODES = 5000;

const refused = (message: string, place?: Place): ParsedJob => ({
  diagnostics: [diagnostic('invalid-job', message, place)],
  locate: (found) => found,
});

export function parseJob(text: string): ParsedJob {
  if (text.length > MAX_JOB_BYTES) return refused(`The job file ${JOB_TOO_LARGE}`);
  const json = parseJsonText(text);
  if ('broken' in json) {
    const { message, ...place } = json.broken;
    return refused(`The job file ${text.trim() === '' ? 'is empty.' : message}`, place);
  }
  const { value, mistakes, positionOf } = json;
  if (valueAt(value, ['millraceTest']) !== undefined)
    return refused('This file holds the tests of a job, and is no job. `millrace test` runs it.');
  const nodes = valueAt(value, ['nodes']);
  const count = isRecord(nodes) ? Object.keys(nodes).length : 0;
  if (count > MAX_NODES)
    return refused(`The job has ${count} nodes, and may have ${MAX_NODES}. Split it into several.`);

  const locate = (found: Diagnostic) => ({ ...positionOf(pathOf(found)), ...found });
  const diagnostics = mistakes.map(({ message, ...place }) => diagnostic('invalid-job', message, place));
  if (diagnostics.length === 0 && isJob(value)) return { job: value, diagnostics, locate };
  for (const { path, message, unknownKey } of findFaults(jobSchema, value)) {
    const subject = path.length === 0 ? 'The job file' : `\`${formatPath(path)}\``;
    const place = placeOf(unknownKey === undefined ? path : [...path, unknownKey]);
    diagnostics.push(locate(diagnostic('invalid-job', `${subject} ${message}`, place)));
  }
  return { diagnostics, locate };
}

/** The schema only checks. Its own result would have the keys in the schema's order, and saving must keep the file's. */
function isJob(value: unknown): value is Job {
  return jobSchema.safeParse(value).success;
}

function placeOf(path: SettingPath): Place {
  const [section, name, ...rest] = path;
  if (section === 'nodes' && typeof name === 'string') return { node: name, path: rest };
  return section === 'links' && typeof name === 'string' ? { link: name, path: rest } : { path };
}

/** A diagnostic that names both a node and a link is about the link. */
function pathOf({ node, link, path = [] }: Place): SettingPath {
  if (link !== undefined) return ['links', link, ...path];
  return node === undefined ? path : ['nodes', node, ...path];
}
