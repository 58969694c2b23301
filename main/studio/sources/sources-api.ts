import { Hono } from 'hono';
import type { OpenFolders } from '../project.ts';

export type SourcesApi = ReturnType<typeof createSourcesApi>;

export function createSourcesApi(folders: OpenFolders) {
  return new Hono().get('/', (c) => c.json(folders.project.folder));
}
