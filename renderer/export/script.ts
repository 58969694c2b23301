// Exports the job as it is in its tab, saved or not.

import { parseResponse } from 'hono/client';
import type { ExportApi } from '../../main/studio/export/export-api.ts';
import { clientOf } from '../state/api.ts';
import { renamesFollowed } from '../state/consequences.ts';
import { ask } from '../state/dialog.ts';
import { nameOf } from '../state/open-job.ts';
import { activeJob, projectFolder } from '../state/store.ts';
import { download } from './download.ts';

const exportApi = clientOf<ExportApi>('api/export');

async function editedJob() {
  await renamesFollowed();
  const open = activeJob();
  return open && { folder: projectFolder(), file: open.file, text: open.text };
}

export async function downloadScript(kind: 'mjs' | 'ts'): Promise<void> {
  const job = await editedJob();
  if (job === undefined) return;
  const { name, content, packages } = await parseResponse(exportApi.script.$post({ json: { ...job, kind } }));
  download(name, new Blob([content], { type: 'application/octet-stream' }));
  if (kind === 'mjs' && packages.length > 0) {
    const message = `On a Node older than 22.16, first run \`npm install ${packages.join(' ')}\` in its folder.`;
    await ask({ title: `${name} uses SQLite`, message, choices: [] });
  }
}

export async function exportScriptToFolder(): Promise<void> {
  const job = await editedJob();
  if (job === undefined) return;
  const name = nameOf(job.file);
  const write = (out: string, replace: boolean) =>
    parseResponse(exportApi.folder.$post({ json: { ...job, out, replace } }));
  let tried: { out: string; result: Awaited<ReturnType<typeof write>> } | undefined;
  const choice = await ask({
    title: `Export ${name}`,
    message: 'The script to run, its TypeScript and what that needs to type-check, as `millrace build` writes them.',
    fields: [{ label: 'Folder in the project', initial: `build/${name}` }],
    choices: ['Export'],
    async accept([typed = '']) {
      const out = typed.trim();
      if (out === '') throw new Error('Type the name of a folder, such as `build`.');
      tried = { out, result: await write(out, false) };
    },
  });
  if (choice === undefined || tried === undefined) return;

  const { out, result } = tried;
  const listed = (files: readonly string[]) => files.map((file) => `\`${file}\``).join(', ');
  if (result.differing.length > 0) {
    const message = `${listed(result.differing)} would be replaced.`;
    if (!(await ask({ title: `${out} has other files of these names`, message, choices: ['Replace'] }))) return;
  }
  const { written } = result.differing.length > 0 ? await write(out, true) : result;
  const install = written.includes('package.json')
    ? ' On a Node older than 22.16, SQLite needs `node_modules` beside it, which `npm install` makes.'
    : '';
  const message = `Wrote ${listed(written)}. Run it with \`node ${name}.mjs\`.${install}`;
  await ask({ title: `Exported to ${out}`, message, choices: [] });
}
