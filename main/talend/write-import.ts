// Writes an import into its folder: all of it, or nothing if that would overwrite someone's work.

import { lstat, mkdir, readFile } from 'node:fs/promises';
import path from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import writeFileAtomic from 'write-file-atomic';
import type { CheckedProject } from '../../codegen/talend/project/check-project.ts';
import { reportText } from '../../codegen/talend/project/report-text.ts';
import { parseProjectFile, PROJECT_FILE, type ProjectFile } from '../../model/project-file.ts';
import { UsageError } from '../../runtime/run/job-error.ts';
import { systemCause } from '../../runtime/run/system-cause.ts';
import { findProjectFolder } from '../jobs/find-project.ts';
import { followLinks, placeInside } from '../studio/real-paths.ts';

export interface Destination {
  readonly out: string;
  /** Where the project file goes, unless there is one at or above `out`. */
  readonly home: string;
  readonly replace: boolean;
}

/** `differing` names the jobs and connections that are there with another content. */
export type Written = { readonly reportFile: string; readonly projectFile?: string } | { readonly differing: string[] };

export async function writeImport(checked: CheckedProject, { out, home, replace }: Destination): Promise<Written> {
  try {
    const folder = await followLinks(path.resolve(out));
    if (folder === undefined) throw new Error('it is a link that leads nowhere');
    const files = new Map<string, string>();
    const differing: string[] = [];
    for (const [file, text] of checked.texts) {
      const place = await placeInside(folder, file);
      if (place === undefined) throw new Error(`${file} there is reached by a link that leads out of the folder`);
      const present = await textOf(place);
      if (present !== undefined && present !== text) differing.push(file);
      if (present !== text) files.set(place, text);
    }

    const project = await mergedProject(checked, (await findProjectFolder(folder)) ?? path.resolve(home));
    differing.push(...(project?.differing ?? []));
    if (differing.length > 0 && !replace) return { differing };

    const report = reportText(checked.report);
    const reportFile = await reportPlace(folder, report, replace);
    if (project) files.set(project.file, project.text);
    for (const [file, text] of files.set(reportFile, report)) {
      await mkdir(path.dirname(file), { recursive: true });
      await writeFileAtomic(file, text);
    }
    return { reportFile, projectFile: project?.file };
  } catch (error) {
    throw new UsageError(`Cannot write to ${out}: ${systemCause(error)}.`);
  }
}

/** Nothing, if the project has all of the connections already. */
async function mergedProject({ connections }: CheckedProject, folder: string) {
  if (Object.keys(connections).length === 0) return undefined;
  const file = path.join(folder, PROJECT_FILE);
  const parsed = parseProjectFile((await textOf(file)) ?? '{ "millrace": 1 }');
  if ('fault' in parsed) throw new Error(`${file} is damaged: ${parsed.fault.replace(/\.$/, '')}`);
  const present = new Map(Object.entries(parsed.saved.connections ?? {}));
  const plain = (value: unknown): unknown => JSON.parse(JSON.stringify(value ?? null));
  const changed = Object.keys(connections).filter(
    (name) => !isDeepStrictEqual(plain(present.get(name)), plain(connections[name])),
  );
  if (changed.length === 0) return undefined;
  const merged: ProjectFile = { ...parsed.saved, connections: { ...parsed.saved.connections, ...connections } };
  const differing = changed.filter((name) => present.has(name)).map((name) => `the connection ${name}`);
  return { file, text: `${JSON.stringify(merged, null, 2)}\n`, differing };
}

/** The report of an earlier import stays, since its boxes may have been ticked. */
async function reportPlace(folder: string, text: string, replace: boolean): Promise<string> {
  for (let count = 1; ; count += 1) {
    const file = path.join(folder, `talend-import${count === 1 ? '' : `-${count}`}.md`);
    const present = await textOf(file);
    if (present === undefined || present === text || (replace && count === 1)) return file;
  }
}

/** A symbolic link would be written through, to wherever it leads. */
async function textOf(file: string): Promise<string | undefined> {
  const found = await lstat(file).catch(() => undefined);
  if (found?.isFile() === false) throw new Error(`${file} is not a plain file`);
  return found && readFile(file, 'utf8');
}
