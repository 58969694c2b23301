import { Hono } from 'hono';
import type { OpenFolders } from '../project.ts';

export type ExpressionsApi = ReturnType<typeof createExpressionsApi>;

export function createExpressionsApi(folders: OpenFolders) {
  return new Hono().get('/', (c) => c.json(folders.project.folder));
}
