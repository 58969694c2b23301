// Reads and changes the file that holds a project's connections and schemas.

import { readFile } from 'node:fs/promises';
import { HTTPException } from 'hono/http-exception';
import writeFileAtomic from 'write-file-atomic';
import { formatPath } from '../../../model/diagnostic.ts';
import { PROJECT_FILE, projectFileSchema, type ProjectFile } from '../../../model/project-file.ts';
import { findFaults } from '../../../model/schema-faults.ts';
import { takingTurns } from '../turns.ts';
import { exists } from './data-files.ts';
import type { Places } from './places.ts';

export async function readProjectFile(places: Places, folder: string): Promise<ProjectFile> {
  if (!(await exists(await places.locate(folder, PROJECT_FILE)))) return { millrace: 1 };
  const text = await readFile(await places.locateFile(folder, PROJECT_FILE), 'utf8');
  let value: unknown;
  try {
    value = JSON.parse(text.replace(/^\uFEFF/, ''));
  } catch {
    throw damaged('it is not valid JSON.');
  }
  const { data } = projectFileSchema.safeParse(value);
  if (data) return data;
  const { path, message } = findFaults(projectFileSchema, value)[0] ?? { path: [], message: 'has a fault.' };
  throw damaged(`${path.length === 0 ? 'it' : `\`${formatPath(path)}\``} ${message}`);
}

function damaged(fault: string): HTTPException {
  return new HTTPException(409, {
    message: `\`${PROJECT_FILE}\` is damaged: ${fault} It is left as it is until you mend it.`,
  });
}

const inTurn = takingTurns();

/** Changes wait for each other, and each starts from what the disk holds. */
export function changeProjectFile(places: Places, folder: string, change: (saved: ProjectFile) => ProjectFile) {
  return inTurn(async () => {
    const saved = change(await readProjectFile(places, folder));
    await writeFileAtomic(await places.locate(folder, PROJECT_FILE), `${JSON.stringify(saved, null, 2)}\n`);
    return saved;
  });
}
