import { Hono } from 'hono';
import type { OpenFolders } from '../project.ts';

export type ExportApi = ReturnType<typeof createExportApi>;

export function createExportApi(folders: OpenFolders) {
  return new Hono().get('/', (c) => c.json(folders.project.folder));
}
