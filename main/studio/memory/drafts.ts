// Unsaved edits are kept in the user's data folder, so that they never show up in the project's version control.

import { readdir, rm } from 'node:fs/promises';
import path from 'node:path';
import { draftSchema, type Draft } from '../../../model/draft.ts';
import { inUserData } from '../../app-paths.ts';
import { digestOf } from '../digest.ts';
import { readStored, store } from './stored.ts';

const draftsFolder = (project: string) => inUserData('drafts', digestOf(project, 32));
const draftFile = (project: string, file: string) => path.join(draftsFolder(project), `${digestOf(file, 32)}.json`);

export async function readDrafts(project: string): Promise<Draft[]> {
  const folder = draftsFolder(project);
  const names = (await readdir(folder).catch(() => [])).filter((name) => name.endsWith('.json'));
  const drafts = await Promise.all(names.map((name) => readStored(path.join(folder, name), draftSchema)));
  return drafts.filter((draft) => draft !== undefined);
}

export function keepDraft(project: string, draft: Draft): Promise<void> {
  return store(draftFile(project, draft.file), draft);
}

export function dropDraft(project: string, file: string): Promise<void> {
  return rm(draftFile(project, file), { force: true });
}
