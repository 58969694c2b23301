// No column can hold any Object. But many of Talend's only ever hold text, or are only printed.

import { nodeNamed } from '../conversion.ts';
import { carriesRows, type TalendJob, type TalendNode } from '../item/process.ts';
import { retyped } from './retype.ts';
import { withTypedObjects } from './typed-objects.ts';

/** These read text into an Object, or assign to it, where any other value is then refused. */
const GIVES_TEXT =
  /^t(FileInput(Delimited|Positional|Regex)|Extract(Delimited|Positional|Regex)Fields|FixedFlowInput|RowGenerator|Map|ConvertType|Aggregate(Sorted)?Row|Java\w*)$/;

/** These cannot tell an Object from its text. */
const SEES_TEXT = /^t(FileOutput(Delimited|Positional)|LogRow|Replicate|FilterColumns|Unite)$/;

/** Their drivers give objects that print as the database's own text. */
const TEXT_IN_DATABASES = /^(UUID|JSONB?)$/i;

function readsDatabaseText({ component, schemas }: TalendNode): boolean {
  const objects = schemas.flatMap(({ columns }) => columns).filter(({ type }) => type === 'Object');
  return component.endsWith('Input') && objects.every(({ dbType = '' }) => TEXT_IN_DATABASES.test(dbType));
}

function objectsOf(node: TalendNode | undefined): string[] {
  const columns = node?.schemas.flatMap((schema) => schema.columns) ?? [];
  return columns.filter(({ type }) => type === 'Object').map(({ name }) => name);
}

export function withObjectsAsText(source: TalendJob): TalendJob {
  const job = withTypedObjects(source);
  const flows = job.connections.filter(carriesRows);
  const givenTo = (node: TalendNode) =>
    flows.filter(({ target }) => target === node.name).flatMap((flow) => objectsOf(nodeNamed(job, flow.source)));
  const isOnlyPrinted = job.nodes.every((node) => SEES_TEXT.test(node.component) || givenTo(node).length === 0);
  const holdsText = (node: TalendNode) =>
    GIVES_TEXT.test(node.component) ||
    readsDatabaseText(node) ||
    objectsOf(node).every((name) => givenTo(node).includes(name));
  return job.nodes.every(holdsText) ? retyped(job, 'Object', 'String', { isObject: true, isOnlyPrinted }) : job;
}
