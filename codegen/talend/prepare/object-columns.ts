// No column can hold any Object. But many of Talend's only ever hold text, or are only printed.

import { namesOf } from '../../../model/column-types.ts';
import { allColumnsOf, carriesRows, nodeNamed, sourcesOf, type TalendJob, type TalendNode } from '../item/process.ts';
import { retyped } from './retype.ts';
import { withTypedObjects } from './typed-objects.ts';

/** These read text into an Object, or assign to it, where any other value is then refused. */
const GIVES_TEXT =
  /^t(FileInput(Delimited|Positional|Regex)|Extract(Delimited|Positional|Regex)Fields|FixedFlowInput|RowGenerator|Map|ConvertType|Aggregate(Sorted)?Row|Java\w*)$/;

/** These cannot tell an Object from its text. */
const SEES_TEXT = /^t(FileOutput(Delimited|Positional)|LogRow|Replicate|FilterColumns|Unite)$/;

/** Their drivers give objects that print as the database's own text. */
const TEXT_IN_DATABASES = /^(UUID|JSONB?)$/i;

function readsDatabaseText(node: TalendNode): boolean {
  return node.component.endsWith('Input') && objectsOf(node).every(({ dbType = '' }) => TEXT_IN_DATABASES.test(dbType));
}

const objectsOf = (node: TalendNode | undefined) => allColumnsOf(node).filter(({ type }) => type === 'Object');

export function withObjectsAsText(source: TalendJob): TalendJob {
  const job = withTypedObjects(source);
  const flows = job.connections.filter(carriesRows);
  const givenTo = (node: TalendNode) =>
    sourcesOf(flows, node.name).flatMap((giver) => namesOf(objectsOf(nodeNamed(job, giver))));
  const isOnlyPrinted = job.nodes.every((node) => SEES_TEXT.test(node.component) || givenTo(node).length === 0);
  const holdsText = (node: TalendNode) =>
    GIVES_TEXT.test(node.component) ||
    readsDatabaseText(node) ||
    objectsOf(node).every(({ name }) => givenTo(node).includes(name));
  return job.nodes.every(holdsText) ? retyped(job, 'Object', 'String', { isObject: true, isOnlyPrinted }) : job;
}
