// Compiles a job in this process, where the checker stays warm, and runs its script in a process of its own.
// The compiler is the source; the runtime is the built one, in dist/.

import { spawn } from 'node:child_process';
import { mkdir, mkdtemp, readdir, readFile, realpath, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { bundleJob } from '../../codegen/bundle/bundle.ts';
import { checkJob, generateBareCode } from '../../codegen/pipeline.ts';
import { appRoot, runtimeFolder } from '../../main/app-paths.ts';
import type { Diagnostic } from '../../model/diagnostic.ts';

/** Text as it is, lines that each get a line end, or bytes. */
export type FileContent = string | readonly string[] | { readonly base64: string };
export type Files = Readonly<Record<string, FileContent>>;

export interface CompiledJob {
  readonly diagnostics: readonly Diagnostic[];
  /** Absent if the job has errors. */
  readonly script?: string;
}

export interface RunSetting {
  readonly files?: Files;
  /** The script's flags, and `--strict`. */
  readonly args?: readonly string[];
  readonly env?: Readonly<Record<string, string | undefined>>;
}

export interface Exit {
  readonly exit: number | null;
  readonly stdout: string;
  readonly stderr: string;
}

export interface JobResult extends Exit {
  readonly diagnostics: readonly Diagnostic[];
  /** The text of every file in the job's folder after the run, by its path with forward slashes. */
  readonly files: Readonly<Record<string, string>>;
}

export const STACK_TRACE = /^\s+at .+:\d+:\d+\)?$/m;

/** A job is an object, or the text of its file. */
export function checkOf(job: object | string) {
  return checkJob(typeof job === 'string' ? job : JSON.stringify(job, null, 2));
}

export async function compileJob(job: object | string): Promise<CompiledJob> {
  const checked = checkOf(job);
  const { diagnostics } = checked.outline;
  if (checked.plan === undefined) return { diagnostics };
  return { diagnostics, script: (await bundleJob(generateBareCode(checked, 'case'), runtimeFolder)).script };
}

export async function runJob(job: object | string, setting: RunSetting = {}): Promise<JobResult> {
  return runCompiled(await compileJob(job), setting);
}

/** As `millrace run`, a job with errors exits with 2, and its diagnostics go to standard error. */
export async function runCompiled({ diagnostics, script }: CompiledJob, setting: RunSetting = {}): Promise<JobResult> {
  const { files = {}, args = [], env } = setting;
  const said = diagnostics.filter(({ severity }) => severity !== 'hint');
  const printed = said.map(({ severity, message, code }) => `${severity}: ${message} [${code}]\n`).join('');
  const root = await realpath(await mkdtemp(path.join(tmpdir(), 'millrace case-')));
  const folder = path.join(root, 'job');
  try {
    await writeFiles(folder, files);
    let ended: Exit = { exit: 2, stdout: '', stderr: '' };
    if (script !== undefined && !(args.includes('--strict') && said.length > 0)) {
      await writeFile(path.join(root, 'case.mjs'), script);
      const flags = args.filter((flag) => flag !== '--strict');
      const NODE_PATH = path.join(appRoot, 'node_modules');
      ended = await runNode([path.join(root, 'case.mjs'), ...flags], folder, { NODE_PATH, ...env });
    }
    const stderr = printed + ended.stderr.replaceAll(folder, '');
    return { ...ended, stderr, diagnostics, files: await readFiles(folder) };
  } finally {
    await rm(root, { recursive: true, force: true, maxRetries: 5 });
  }
}

export function runNode(
  args: readonly string[],
  cwd: string,
  env: RunSetting['env'] = {},
  timeout = 55_000,
): Promise<Exit> {
  const child = spawn(process.execPath, args, {
    cwd,
    env: { ...process.env, ...env },
    stdio: ['ignore', 'pipe', 'pipe'],
    timeout,
    killSignal: 'SIGKILL',
  });
  const output = { stdout: '', stderr: '' };
  child.stdout.setEncoding('utf8').on('data', (text) => (output.stdout += text));
  child.stderr.setEncoding('utf8').on('data', (text) => (output.stderr += text));
  return new Promise((resolve, reject) => {
    child.on('error', reject).on('close', (exit) => resolve({ exit, ...output }));
  });
}

export function bytesOf(content: FileContent): Buffer {
  if (typeof content === 'string') return Buffer.from(content);
  return 'base64' in content ? Buffer.from(content.base64, 'base64') : Buffer.from(`${content.join('\n')}\n`);
}

export async function writeFiles(folder: string, files: Files): Promise<void> {
  await mkdir(folder, { recursive: true });
  for (const [name, content] of Object.entries(files)) {
    await mkdir(path.dirname(path.join(folder, name)), { recursive: true });
    await writeFile(path.join(folder, name), bytesOf(content));
  }
}

export async function readFiles(folder: string): Promise<Record<string, string>> {
  const files: Record<string, string> = {};
  for (const entry of await readdir(folder, { recursive: true, withFileTypes: true })) {
    const file = path.join(entry.parentPath, entry.name);
    if (entry.isFile()) files[path.relative(folder, file).replaceAll(path.sep, '/')] = await readFile(file, 'utf8');
  }
  return files;
}
