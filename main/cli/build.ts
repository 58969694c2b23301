import { existsSync } from 'node:fs';
import { mkdir, readFile } from 'node:fs/promises';
import path from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { z } from 'zod';
import { bundleJob, runtimeFiles, type Bundle } from '../../codegen/bundle/bundle.ts';
import { checkJob, generateCode } from '../../codegen/pipeline.ts';
import { UsageError } from '../../runtime/run/job-error.ts';
import { systemCause } from '../../runtime/run/system-cause.ts';
import { runtimeFolder } from '../app-paths.ts';
import { EXIT_INVALID, printDiagnostics, readJobFile } from './job-files.ts';

export async function build(file: string, { out }: { out: string }): Promise<number> {
  const { name, text } = await readJobFile(file);
  const checked = checkJob(text);
  printDiagnostics(file, checked.outline.diagnostics);
  if (checked.plan === undefined) return EXIT_INVALID;

  const code = await generateCode(checked, name);
  const { script, dependencies } = await bundleJob(code, runtimeFolder);
  const needsPackages = Object.keys(dependencies).length > 0;
  const files = { ...(await runtimeFiles(runtimeFolder)), [`${name}.ts`]: code, [`${name}.mjs`]: script };
  try {
    if (needsPackages) files['package.json'] = await manifestWith(dependencies, path.join(out, 'package.json'));
    await mkdir(out, { recursive: true });
    for (const [fileName, content] of Object.entries(files)) await writeFileAtomic(path.join(out, fileName), content);
  } catch (error) {
    throw new UsageError(`cannot write to ${out}: ${systemCause(error)}.`);
  }

  const stem = path.join(out, name);
  process.stderr.write(`Wrote ${stem}.ts to read, and ${stem}.mjs to run with node.\n`);
  if (needsPackages)
    process.stderr.write(`To use SQLite on a Node older than 22.13, first run npm install in ${out}.\n`);
  return 0;
}

/** Several jobs may share a folder, and the user may have a package there, so an existing manifest is added to. */
async function manifestWith(dependencies: Bundle['dependencies'], file: string): Promise<string> {
  const text = existsSync(file) ? await readFile(file, 'utf8') : '{ "private": true, "type": "module" }';
  const manifest = z.record(z.string(), z.unknown()).parse(JSON.parse(text));
  const own = z.record(z.string(), z.string()).optional().parse(manifest.dependencies);
  return `${JSON.stringify({ ...manifest, dependencies: { ...dependencies, ...own } }, null, 2)}\n`;
}
