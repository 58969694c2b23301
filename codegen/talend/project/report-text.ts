// The report as Markdown.

import { summaryOf, type ImportedJob, type ImportRemark, type ImportReport } from '../../../model/talend-import.ts';

export function reportText(report: ImportReport): string {
  const { jobs, skipped, roots } = report;
  const told = jobs.filter(({ todos, notes }) => todos.length + notes.length > 0);
  const paragraphs = [
    '# Import from Talend',
    summaryOf(report),
    ['| Job | From | State |', '| --- | --- | --- |', ...jobs.map(jobRow)].join('\n'),
    ...section(
      'Secrets to supply',
      secretLines(jobs),
      'Passwords were left out. Give each in the environment of the run.',
    ),
    ...section(
      'Absolute paths',
      roots.map((root) => `- ${code(root)}`),
      'Paths under these folders are as they were. To move them, import again with `--map-path OLD=NEW --replace`.',
    ),
    ...section(
      'Not imported',
      skipped
        .toSorted((a, b) => Number(b.isLoss) - Number(a.isLoss))
        .map(({ source, reason }) => `- ${code(source)}: ${prose(reason)}`),
    ),
    ...told.flatMap(({ file, todos, notes }) =>
      section(plain(file), [...todos.map((todo) => `- [ ] ${line(todo)}`), ...noteLines(notes)]),
    ),
  ];
  return `${paragraphs.join('\n\n')}\n`;
}

function section(title: string, lines: readonly string[], ...lead: string[]): string[] {
  return lines.length === 0 ? [] : [`## ${title}`, ...lead, lines.join('\n')];
}

function jobRow({ file, source, todos }: ImportedJob): string {
  const state = todos.length === 0 ? 'converted' : `**${todos.length} to do**`;
  return `| [${plain(file)}](${encodeURI(file)}) | ${plain(source)} | ${state} |`;
}

function secretLines(jobs: readonly ImportedJob[]): string[] {
  return [...new Set(jobs.flatMap(({ secrets }) => secrets))].sort().map((secret) => {
    const users = jobs.filter(({ secrets }) => secrets.includes(secret)).map(({ name }) => plain(name));
    return `- ${code(`MILLRACE_${secret.toUpperCase()}`)}, for ${users.join(', ')}`;
  });
}

/** What holds for several nodes is said once. */
function noteLines(notes: readonly ImportRemark[]): string[] {
  return [...new Set(notes.map(({ text }) => text))].map((text) => {
    const nodes = notes.flatMap((note) => (note.text === text && note.node !== undefined ? code(note.node) : []));
    return nodes.length > 0 ? `- ${nodes.join(', ')}: ${prose(text)}` : `- ${prose(text)}`;
  });
}

const line = ({ node, text }: ImportRemark) => (node === undefined ? prose(text) : `${code(node)}: ${prose(text)}`);

const oneLine = (text: string) => text.replace(/[\s\p{Cc}]+/gu, ' ');

/** A job's text must not become a link, a picture or HTML. */
const plain = (text: string) => oneLine(text).replace(/[\\`*[\]<>|&~]|(?<![\p{L}\p{N}])_/gu, '\\$&');

const code = (text: string) => `\`${oneLine(text).replaceAll('`', "'")}\``;

const prose = (text: string) =>
  text
    .split(/`([^`]+)`/)
    .map((part, at) => (at % 2 === 1 ? code(part) : plain(part)))
    .join('');
