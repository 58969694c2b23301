import path from 'node:path';
import { checkProject } from '../../codegen/talend/project/check-project.ts';
import { isComplete, summaryOf, type ImportReport, type PathMapping } from '../../model/talend-import.ts';
import { environmentName } from '../../model/values/environment-name.ts';
import { UsageError } from '../../runtime/run/job-error.ts';
import { readTalendProject } from '../talend/read-project.ts';
import { writeImport } from '../talend/write-import.ts';

export interface ImportOptions {
  readonly out: string;
  readonly mapPath?: readonly string[];
  readonly replace?: boolean;
}

const EXIT_WORK_LEFT = 1;

export async function importTalend(source: string, { out, mapPath = [], replace = false }: ImportOptions) {
  const checked = await checkProject(await readTalendProject(source, mapPath.map(parseMapping), process.cwd()));
  const written = await writeImport(checked, { out, home: out, replace });
  if ('differing' in written) {
    const list = written.differing.map((name) => `\n  ${name}`).join('');
    throw new UsageError(
      `Nothing was written, since ${out} has these with another content:${list}\nChoose another folder, or pass --replace.`,
    );
  }
  const shown = (file: string) => path.relative('.', file).replace(/^\.\..*/s, () => file);
  const lines = [
    ...linesOf(checked.report),
    ...(written.projectFile === undefined ? [] : [`Connections are in ${shown(written.projectFile)}.`]),
    `${summaryOf(checked.report)} The report is ${shown(written.reportFile)}.`,
  ];
  process.stderr.write(lines.map((line) => `${line.replace(/\s*\p{Cc}[\s\p{Cc}]*/gu, ' ')}\n`).join(''));
  return isComplete(checked.report) ? 0 : EXIT_WORK_LEFT;
}

function parseMapping(text: string): PathMapping {
  const [, from, to] = /^([^=]+)=(.+)$/s.exec(text) ?? [];
  if (from !== undefined && to !== undefined) return { from, to };
  throw new UsageError(`--map-path takes OLD=NEW, as in C:/data=/srv/data, and not ${text}.`);
}

function linesOf({ jobs, skipped, roots }: ImportReport): string[] {
  const secrets = [...new Set(jobs.flatMap((job) => job.secrets))].map(environmentName);
  const jobLines = jobs.map(({ file, todos: [first, ...more] }) => {
    if (first === undefined) return `${file}: converted`;
    const rest = more.length > 0 ? ` (and ${more.length} more)` : '';
    return `${file}: to do: ${first.node === undefined ? '' : `${first.node}: `}${first.text}${rest}`;
  });
  return [
    ...jobLines,
    ...skipped.filter(({ isLoss }) => isLoss).map(({ source, reason }) => `${source}: not imported: ${reason}`),
    ...(secrets.length > 0 ? [`Secrets to supply: ${secrets.join(', ')}`] : []),
    ...(roots.length > 0 ? [`Absolute paths that --map-path can move: ${roots.join(', ')}`] : []),
  ];
}
