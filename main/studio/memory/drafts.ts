// Unsaved edits are kept in the user's data folder, so that they never show up in the project's version control.

import { createHash } from 'node:crypto';
import { readdir, rm } from 'node:fs/promises';
import path from 'node:path';
import { draftSchema, type Draft } from '../../../model/draft.ts';
import { inUserData } from '../../app-paths.ts';
import { readStored, store } from './stored.ts';

const digest = (text: string) => createHash('sha256').update(text).digest('hex').slice(0, 32);
const draftsFolder = (project: string) => inUserData('drafts', digest(project));
const draftFile = (project: string, file: string) => path.join(draftsFolder(project), `${digest(file)}.json`);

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
