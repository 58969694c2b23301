import { existsSync } from 'node:fs';
import { mkdir, stat, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { COMPILER_SETTINGS, DECLARATIONS } from '../../codegen/own/declarations.ts';
import { componentOutlines } from '../../components-lib/index.ts';
import { inGroups } from '../../model/component-groups.ts';
import { PROJECT_FILE } from '../../model/job-project.ts';
import type { ComponentOutline } from '../../model/outline.ts';
import { NO_OWN_COMPONENTS, OWN_FOLDER } from '../../model/own-component.ts';
import { UsageError } from '../../runtime/run/job-error.ts';
import { systemCause } from '../../runtime/run/system-cause.ts';
import { findProject, findProjectFolder } from '../jobs/find-project.ts';
import { EXIT_INVALID } from './exit-codes.ts';

export async function components(folder: string, options: { json?: boolean; types?: boolean }): Promise<number> {
  if (!(await stat(folder).catch(() => undefined))?.isDirectory())
    throw new UsageError(`there is no folder ${folder}.`);
  if (options.types) return writeTypes(folder);

  const project = await findProject(folder);
  // Only a project's own components need the compiler, which takes a while to load.
  const own = project?.components
    ? (await import('../../codegen/own/load.ts')).ownComponentsOf(project)
    : NO_OWN_COMPONENTS;
  const outlines = [...componentOutlines(), ...own.outlines];
  process.stdout.write(`${options.json ? JSON.stringify(outlines, null, 2) : listing(outlines)}\n`);
  for (const { fault } of own.broken) process.stderr.write(`error: ${fault}\n`);
  return own.broken.length > 0 ? EXIT_INVALID : 0;
}

function listing(outlines: readonly ComponentOutline[]): string {
  const width = Math.max(...outlines.map(({ name }) => name.length));
  const line = ({ name, description, aliases: [alias] }: ComponentOutline) =>
    `  ${name.padEnd(width)}  ${description}${alias === undefined ? '' : ` (${alias})`}`;
  return inGroups(outlines)
    .map(({ title, members }) => [title, ...members.map(line)].join('\n'))
    .join('\n\n');
}

/** Makes the folder a project if it is in none. Of the three files, only the types are ever replaced. */
async function writeTypes(folder: string): Promise<number> {
  const home = (await findProjectFolder(path.resolve(folder))) ?? folder;
  const [types, settings] = [
    path.join(home, OWN_FOLDER, 'millrace.d.ts'),
    path.join(home, OWN_FOLDER, 'tsconfig.json'),
  ];
  const wanted = [
    [path.join(home, PROJECT_FILE), '{ "millrace": 1 }\n'],
    [settings, `${JSON.stringify(COMPILER_SETTINGS, null, 2)}\n`],
  ] as const;
  try {
    await mkdir(path.dirname(types), { recursive: true });
    for (const [file, text] of [...wanted.filter(([one]) => !existsSync(one)), [types, DECLARATIONS] as const]) {
      await writeFile(file, text);
      process.stderr.write(`Wrote ${path.relative('.', file)}\n`);
    }
  } catch (error) {
    throw new UsageError(`cannot write to ${path.dirname(types)}: ${systemCause(error)}.`);
  }
  return 0;
}
