// Renaming, duplicating and deleting a job. Each works on its file, so a tab with unsaved edits is settled first.

import { parseResponse } from 'hono/client';
import { sourcesApi } from '../sources/source-store.ts';
import { ask } from '../state/dialog.ts';
import { refreshJobList } from '../state/disk.ts';
import { closeJob, openJob, saveJob } from '../state/job-files.ts';
import { isUnsaved, nameOf } from '../state/open-job.ts';
import { jobInTab, projectFolder } from '../state/store.ts';

/** Tells whether the job is closed now. */
async function close(file: string): Promise<boolean> {
  await closeJob(file);
  return jobInTab(file) === undefined;
}

async function copyAs(file: string, moves: boolean, question: { title: string; message?: string; initial: string }) {
  let copy: string | undefined;
  await ask({
    ...question,
    fields: [{ label: 'Name', initial: question.initial }],
    choices: [moves ? 'Rename' : 'Duplicate'],
    async accept([typed = '']) {
      const json = { folder: projectFolder(), file, name: typed.trim(), moves };
      copy = (await parseResponse(sourcesApi.jobs.copy.$post({ json }))).file;
    },
  });
  await refreshJobList();
  return copy;
}

export async function renameJob(file: string): Promise<void> {
  const open = jobInTab(file);
  if (open && isUnsaved(open)) {
    const question = { title: `Save your edits to ${nameOf(file)} first?`, choices: ['Save'] };
    if (!(await ask(question)) || !(await saveJob(file))) return;
  }
  if (open?.run?.status === 'running' && !(await close(file))) return;
  const renamed = await copyAs(file, true, { title: `Rename ${nameOf(file)}`, initial: nameOf(file) });
  if (renamed !== undefined) await close(file);
  if (open) await openJob(renamed ?? file);
}

export async function duplicateJob(file: string): Promise<void> {
  const open = jobInTab(file);
  const message = open && isUnsaved(open) ? 'The copy is of the saved file, without your unsaved edits.' : undefined;
  const copy = await copyAs(file, false, {
    title: `Duplicate ${nameOf(file)}`,
    message,
    initial: `${nameOf(file)}-copy`,
  });
  if (copy !== undefined) await openJob(copy);
}

export async function deleteJob(file: string): Promise<void> {
  const message = 'Its file moves to the folder `.trash` in the project.';
  if (!(await ask({ title: `Delete ${nameOf(file)}?`, message, choices: ['Delete'] })) || !(await close(file))) return;
  await sourcesApi.jobs.trash.$post({ json: { folder: projectFolder(), file } });
  await refreshJobList();
}
