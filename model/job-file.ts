// From a job file's text to a job, or to what is wrong with it.

import { findNodeAtLocation, parseTree, printParseErrorCode, type Node, type ParseError } from 'jsonc-parser';
import { diagnostic, formatPath, type Diagnostic, type Place, type SettingPath } from './diagnostic.ts';
import { JOB_TOO_LARGE, MAX_JOB_BYTES } from './job-size.ts';
import { jobSchema, type Job } from './job.ts';
import { findFaults } from './schema-faults.ts';
import * as exact from './values/exact.ts';

export interface ParsedJob {
  /** Absent if the file is damaged. Its keys are in the file's order. */
  readonly job?: Job;
  readonly diagnostics: readonly Diagnostic[];
  /** Adds the line and column in the file, as near to the place as the file goes. */
  readonly locate: (found: Diagnostic) => Diagnostic;
}

export const SYNTAX_FAULTS: Partial<Record<ReturnType<typeof printParseErrorCode>, string>> = {
  PropertyNameExpected: 'a name in double quotes is expected; is there a comma too many?',
  ValueExpected: 'a value is expected.',
  ColonExpected: 'a colon is expected.',
  CommaExpected: 'a comma is expected.',
  CloseBraceExpected: 'a closing } is expected.',
  CloseBracketExpected: 'a closing ] is expected.',
  EndOfFileExpected: 'the file should end here.',
  InvalidCommentToken: 'JSON has no comments.',
  UnexpectedEndOfString: 'a text has no closing quote.',
  InvalidEscapeCharacter: 'a backslash in a text must be written \\\\.',
  InvalidUnicode: 'a backslash in a text must be written \\\\.',
};

const MAX_NODES = 5000;

const refused = (message: string): ParsedJob => ({
  diagnostics: [diagnostic('invalid-job', message)],
  locate: (found) => found,
});

export function parseJob(fileText: string): ParsedJob {
  if (fileText.length > MAX_JOB_BYTES) return refused(`The job file ${JOB_TOO_LARGE}`);
  try {
    return parseText(fileText.replace(/^\uFEFF/, ''));
  } catch (error) {
    // The parser is recursive, and this is how the stack overflows.
    if (!(error instanceof RangeError)) throw error;
    return refused('The job file is nested too deeply.');
  }
}

function parseText(text: string): ParsedJob {
  const errors: ParseError[] = [];
  const tree = parseTree(text, errors, { disallowComments: true });
  const locate = (found: Diagnostic) => (tree ? { ...lineAt(text, nearest(tree, pathOf(found))), ...found } : found);

  const [error] = errors;
  if (error !== undefined || tree === undefined) {
    const fault = (error && SYNTAX_FAULTS[printParseErrorCode(error.error)]) ?? 'this cannot stand here.';
    const message = text.trim() === '' ? 'The job file is empty.' : `The job file is not valid JSON: ${fault}`;
    return { diagnostics: [diagnostic('invalid-job', message, lineAt(text, error?.offset ?? 0))], locate };
  }

  const nodes = findNodeAtLocation(tree, ['nodes'])?.children?.length ?? 0;
  if (nodes > MAX_NODES)
    return refused(`The job has ${nodes} nodes, and may have ${MAX_NODES}. Split it into several.`);

  const diagnostics: Diagnostic[] = [];
  const value = valueOf(tree, text, (message, offset) => {
    diagnostics.push(diagnostic('invalid-job', message, lineAt(text, offset)));
  });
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

/** As `JSON.parse`, but it loses neither a repeated key nor the digits of a long number, which becomes text. */
export function valueOf(node: Node, text: string, report: (message: string, offset: number) => void): unknown {
  const children = node.children ?? [];
  if (node.type === 'array') return children.map((child) => valueOf(child, text, report));
  if (node.type === 'number') {
    const written = text.slice(node.offset, node.offset + node.length);
    return exact.parse(written) === exact.parse(String(node.value)) ? node.value : written;
  }
  if (node.type !== 'object') return node.value;
  const entries = new Map<string, unknown>();
  for (const { children: [key, member] = [], offset } of children) {
    const name = String(key?.value);
    if (entries.has(name)) report(`\`${name}\` stands twice in one object, so one would be lost.`, offset);
    if (name === '__proto__') report('`__proto__` cannot be a name.', offset);
    entries.set(name, member && valueOf(member, text, report));
  }
  return Object.fromEntries(entries);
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

export function nearest(tree: Node, path: SettingPath): number {
  const found = findNodeAtLocation(tree, [...path]);
  if (found === undefined) return nearest(tree, path.slice(0, -1));
  return found.parent?.type === 'property' ? found.parent.offset : found.offset;
}

export function lineAt(text: string, offset: number): { line: number; column: number } {
  const lines = text.slice(0, offset).split('\n');
  return { line: lines.length, column: (lines.at(-1) ?? '').length + 1 };
}
