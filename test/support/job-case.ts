// A job case is data: a job, its input files, and what running it must give on each of some partition counts.

import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { expect } from 'vitest';
import { appRoot } from '../../main/app-paths.ts';
import { bytesOf, compileJob, runCompiled, STACK_TRACE, type FileContent, type RunSetting } from './run-job.ts';

export interface JobCase extends RunSetting {
  readonly about?: string;
  readonly job: object;
  readonly partitions: readonly number[];
  readonly expect: {
    /** Codes of errors and warnings that must be found. With none, there must be none. */
    readonly diagnostics: readonly string[];
    readonly exit: number;
    /** Pieces of text that standard error must hold. */
    readonly stderr?: readonly string[];
    readonly stdout?: FileContent;
    /** Null for a file that must not exist. */
    readonly files?: Readonly<Record<string, FileContent | null>>;
    /** The rows below each header may come in any order. */
    readonly anyOrder?: boolean;
  };
}

/** The cases in a folder, by name. */
export function caseFiles(folder = path.join(appRoot, 'test', 'cases')): [name: string, jobCase: JobCase][] {
  return readdirSync(folder)
    .filter((name) => name.endsWith('.json'))
    .map((name) => [path.basename(name, '.json'), JSON.parse(readFileSync(path.join(folder, name), 'utf8'))]);
}

export async function expectCase({ job, files, args = [], env, partitions, expect: wanted }: JobCase): Promise<void> {
  const compiled = await compileJob(job);
  const found = compiled.diagnostics.filter(({ severity }) => severity !== 'hint');
  if (wanted.diagnostics.length === 0) expect(found).toEqual([]);
  else expect(found.map(({ code }) => code)).toEqual(expect.arrayContaining([...wanted.diagnostics]));

  const tidy = (text?: string) => (wanted.anyOrder && text !== undefined ? headerThenSorted(text) : text);
  for (const count of partitions) {
    const result = await runCompiled(compiled, { files, env, args: ['--partitions', String(count), ...args] });
    const where = `with ${count} partition(s)`;
    expect(result.exit, `${where}: ${result.stderr}`).toBe(wanted.exit);
    for (const text of wanted.stderr ?? []) expect(result.stderr, where).toContain(text);
    expect(result.stderr, where).not.toMatch(STACK_TRACE);
    if (wanted.stdout !== undefined) expect(result.stdout, where).toBe(String(bytesOf(wanted.stdout)));
    for (const [name, content] of Object.entries(wanted.files ?? {})) {
      const text = content === null ? undefined : String(bytesOf(content));
      expect(tidy(result.files[name]), `${name} ${where}`).toBe(tidy(text));
    }
  }
}

function headerThenSorted(text: string): string {
  const [header, ...rows] = text.split('\n');
  return [header, ...rows.sort()].join('\n');
}
