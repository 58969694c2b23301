// Runs the commands that a page shows, with no shell, and compares what they print with what the page says.

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { cp, open, readFile } from 'node:fs/promises';
import path from 'node:path';
import { expect } from 'vitest';
import { appRoot } from '../../main/app-paths.ts';
import { projectWithCalls } from '../../main/jobs/called-jobs.ts';
import { compileJob } from '../../main/jobs/compile.ts';
import { jobNameOf } from '../../model/job-name.ts';
import { PROGRAM } from '../main/cli/command.ts';
import { splitAssignment, wordsOf, type Block } from './pages.ts';

export interface Terminal {
  /** The page's scratch folder, which stands for a clone. */
  readonly root: string;
  folder: string;
}

interface ShownCommand {
  readonly line: string;
  /** Absent where the page does not show it. */
  readonly output?: string;
}

const SHELL_SYNTAX = /[|<>;&$*`]/;
const QUOTED = /"[^"$]*"|'[^']*'/g;

function commandsOf({ language, text }: Block): ShownCommand[] {
  if (language === 'sh') return text.split('\n').map((line) => ({ line }));
  const [before, ...commands] = text.split(/^\$ /m);
  expect(before, 'A console block starts with "$ ".').toBe('');
  return commands.map((command) => {
    const [line = '', ...output] = command.split('\n');
    return { line, output: output.join('\n') };
  });
}

export async function runBlock(block: Block, terminal: Terminal): Promise<void> {
  const commands = commandsOf(block)
    .map((command) => ({ ...command, line: command.line.replace(/(^|\s)#.*/, '') }))
    .filter(({ line }) => line.trim() !== '');
  for (const command of commands) {
    const { exit, output } = await run(command.line, terminal);
    const shownExit = command === commands.at(-1) ? Number(block.marks.exit ?? 0) : 0;
    expect(exit, `${command.line}\n${output}`).toBe(shownExit);
    if (command.output !== undefined) expectAsShown(output, command.output, command.line);
  }
}

/** In `shown`, a line of `...` stands for any lines, and `…` for any text within a line. */
export function expectAsShown(found: string, shown: string, subject: string): void {
  const tidy = (text: string) => `${text.replace(/[ \r]+$/gm, '').trim()}\n`;
  const escape = (text: string) => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&').replaceAll('/', '[/\\\\]');
  const pattern = tidy(shown)
    .split(/(?<=\n)/)
    .map((line) => (line.trim() === '...' ? '(?:.*\n)*' : escape(line).replaceAll('…', '.*')));
  // Comparing the texts only after a mismatch gives a readable difference.
  if (!new RegExp(`^${pattern.join('')}$`).test(tidy(found))) expect(tidy(found), subject).toBe(tidy(shown));
}

async function run(line: string, terminal: Terminal): Promise<{ exit: unknown; output: string }> {
  expect(line.replace(QUOTED, ''), 'This needs a shell, so its block needs a skip mark.').not.toMatch(SHELL_SYNTAX);
  const words = wordsOf(line).filter((word) => word !== 'npx');
  const start = words.findIndex((word) => !/^\w+=/.test(word));
  const variables = Object.fromEntries(words.slice(0, start).map(splitAssignment));
  const [program, ...args] = words.slice(start);
  await supplyShippedFiles(args, terminal.root);

  if (program === 'cd') {
    terminal.folder = path.resolve(terminal.folder, ...args);
    return { exit: existsSync(terminal.folder) ? 0 : 1, output: '' };
  }
  expect(['millrace', 'node'], 'Any other command needs a skip mark.').toContain(program);
  if (program === 'millrace') await compileAhead(args, terminal.folder);

  // One file for both streams keeps their lines in the order that a terminal shows.
  const logFile = `${terminal.root}.log`;
  const log = await open(logFile, 'w');
  const child = spawn(process.execPath, program === 'millrace' ? [PROGRAM, ...args] : args, {
    cwd: terminal.folder,
    env: { ...process.env, ...variables },
    stdio: ['ignore', log.fd, log.fd],
    timeout: 55_000,
  });
  const ending: unknown[] = await once(child, 'close').finally(() => log.close());
  return { exit: ending[0], output: await readFile(logFile, 'utf8') };
}

/** Copies each sample or lesson that a command names, without the output of earlier runs. */
async function supplyShippedFiles(args: readonly string[], root: string): Promise<void> {
  for (const named of args.flatMap((arg) => /^(samples|lessons)(\/[\w-]+|$)/.exec(arg)?.[0] ?? [])) {
    const filter = (source: string) => path.basename(source) !== 'out';
    await cp(path.join(appRoot, named), path.join(root, named), { recursive: true, force: false, filter });
  }
}

/** Fills the cache of built jobs with this process's warm compiler, which spares the command a second of loading one. */
async function compileAhead([command, file]: readonly string[], folder: string): Promise<void> {
  if (command !== 'run' || file === undefined || !existsSync(path.resolve(folder, file))) return;
  const text = await readFile(path.resolve(folder, file), 'utf8');
  await compileJob(
    jobNameOf(path.basename(file)),
    text,
    await projectWithCalls(path.resolve(folder, file, '..'), text),
  );
}
