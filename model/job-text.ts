// From a job to its file's text, laid out so that a small edit is a small diff.

import type { Job } from './job.ts';

const WIDTH = 120;
const INDENT = '  ';

/** Keys keep their order. Each node, link, variable, column and layout entry starts a line of its own. */
export function formatJob(job: Job): string {
  const sections = membersOf(job).map(({ label, value }) => {
    const hasEntries = isNested(value) && membersOf(value).some((member) => isNested(member.value));
    return label + (hasEntries ? spread(value, INDENT) : format(value, INDENT, label));
  });
  return `${block(job, sections, '')}\n`;
}

function format(value: unknown, indent: string, label: string): string {
  const line = inline(value);
  if (!isNested(value)) return line;
  const isFlatItem = label === '' && !membersOf(value).some((member) => isNested(member.value));
  const fits = indent.length + label.length + line.length < WIDTH && !holdsTable(value);
  return isFlatItem || fits ? line : spread(value, indent);
}

function spread(value: object, indent: string): string {
  const lines = membersOf(value).map((member) => member.label + format(member.value, indent + INDENT, member.label));
  return block(value, lines, indent);
}

function block(value: object, lines: readonly string[], indent: string): string {
  const body = lines.map((line) => indent + INDENT + line).join(',\n');
  return Array.isArray(value) ? `[\n${body}\n${indent}]` : `{\n${body}\n${indent}}`;
}

function inline(value: unknown): string {
  if (!isNested(value)) return JSON.stringify(value ?? null);
  const body = membersOf(value)
    .map((member) => member.label + inline(member.value))
    .join(', ');
  return Array.isArray(value) ? `[${body}]` : `{ ${body} }`;
}

/** A table is a list of several objects, such as columns. */
function holdsTable(value: unknown): boolean {
  if (!isNested(value)) return false;
  const members = membersOf(value).map((member) => member.value);
  return (Array.isArray(value) && members.filter(isNested).length > 1) || members.some(holdsTable);
}

function isNested(value: unknown): value is object {
  return typeof value === 'object' && value !== null && membersOf(value).length > 0;
}

function membersOf(container: object): { label: string; value: unknown }[] {
  if (Array.isArray(container)) return container.map((value: unknown) => ({ label: '', value }));
  return Object.entries(container)
    .filter(([, value]) => value !== undefined)
    .map(([key, value]: [string, unknown]) => ({ label: `${JSON.stringify(key)}: `, value }));
}
