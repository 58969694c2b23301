// Holds the JSON that a page shows against the schemas that Millrace reads it with.

import { z } from 'zod';
import { COMPONENTS } from '../../components-lib/index.ts';
import { formatPath } from '../../model/diagnostic.ts';
import { parseTestFile } from '../../model/job-tests/test-file.ts';
import { jobSchema, settingsOf, type JobNode } from '../../model/job.ts';
import { parseLesson } from '../../model/lesson.ts';
import { projectFileSchema } from '../../model/project-file.ts';
import { findFaults } from '../../model/schema-faults.ts';
import { columnList } from '../../model/setting-schemas.ts';

type Check = (value: unknown) => string[];

const { nodes: nodesSchema, links: linksSchema } = jobSchema.shape;
const partOfJob = jobSchema.partial();

const against =
  (schema: z.ZodType): Check =>
  (value) =>
    findFaults(schema, value).map(({ path, message }) => `${formatPath(path)} ${message}`);

const schemaOf = (component: string) => COMPONENTS.find(({ outline }) => outline.name === component)?.schema;

function nodeFaults(node: JobNode): string[] {
  // A project's own component has its schema in the project.
  if (node.component.startsWith('./')) return [];
  const schema = schemaOf(node.component);
  return schema ? against(schema)(settingsOf(node)) : [`there is no component ${node.component}.`];
}

const jobFaults: Check = (value) => {
  const { data } = partOfJob.safeParse(value);
  return data ? Object.values(data.nodes ?? {}).flatMap(nodeFaults) : against(partOfJob)(value);
};

const testFileFaults: Check = (value) => parseTestFile(JSON.stringify(value)).mistakes.map(({ message }) => message);

/** By a block's `as` mark. */
const KINDS: Readonly<Partial<Record<string, Check>>> = {
  data: () => [],
  project: against(projectFileSchema),
  link: against(linksSchema.unwrap().valueType),
  columns: against(columnList),
  column: against(columnList.element),
  test: (test) => testFileFaults({ millraceTest: 1, job: 'a.job.json', tests: { test } }),
  lesson(value) {
    const parsed = parseLesson(JSON.stringify(value));
    return 'faults' in parsed ? parsed.faults : [];
  },
};

function someSettingsOf(component: string): Check {
  const schema = schemaOf(component);
  if (!(schema instanceof z.ZodObject)) return () => [`as=${component} is no kind of JSON, and no component.`];
  return against(z.strictObject(schema.shape).partial());
}

const byShape: Check = (value) => {
  const has = (key: string) => typeof value === 'object' && value !== null && key in value;
  if (has('millraceTest')) return testFileFaults(value);
  if (has('component')) return jobFaults({ nodes: { node: value } });
  return jobFaults(nodesSchema.safeParse(value).success ? { nodes: value } : value);
};

export function jsonFaults(text: string, kind?: string): string[] {
  const check = kind === undefined ? byShape : (KINDS[kind] ?? someSettingsOf(kind));
  return check(JSON.parse(text));
}

export function isWholeJob(text: string): boolean {
  return jobSchema.safeParse(JSON.parse(text)).success;
}
