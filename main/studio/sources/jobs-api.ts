// Renames, copies and deletes job files. None of these overwrites or erases one.

import { constants } from 'node:fs';
import { copyFile, mkdir, rename, rm } from 'node:fs/promises';
import path from 'node:path';
import { Hono } from 'hono';
import { HTTPException } from 'hono/http-exception';
import { z } from 'zod';
import { jobNameFault } from '../../../model/job-name.ts';
import { JOB_SUFFIX } from '../../../model/job.ts';
import { codeOf } from '../../../runtime/run/system-cause.ts';
import { locateJob, readJob } from '../job-files.ts';
import type { OpenFolders } from '../open-folders.ts';
import { jobPlace } from '../requests.ts';
import { validated } from '../validated.ts';
import { freePath } from './data-files.ts';
import type { Places } from './places.ts';

const TRASH = '.trash';

export function createJobsApi(folders: OpenFolders, places: Places) {
  async function existing(folder: string, file: string): Promise<string> {
    await readJob(folders.at(folder).folder, file);
    return locateJob(folder, file);
  }

  return new Hono()
    .post('/copy', validated('json', jobPlace.extend({ name: z.string(), moves: z.boolean() })), async (c) => {
      const { folder, file, name, moves } = c.req.valid('json');
      const fault = jobNameFault(name);
      if (fault !== undefined) throw new HTTPException(400, { message: fault });
      const source = await existing(folder, file);
      // It stays in its folder, where its relative paths start.
      const copy = path.posix.join(path.posix.dirname(file), name + JOB_SUFFIX);
      await copyFile(source, await locateJob(folder, copy), constants.COPYFILE_EXCL).catch((error: unknown) => {
        throw codeOf(error) === 'EEXIST'
          ? new HTTPException(409, { message: `The folder already has a job \`${name}\`.` })
          : error;
      });
      if (moves) await rm(source);
      return c.json({ file: copy });
    })
    .post('/trash', validated('json', jobPlace), async (c) => {
      const { folder, file } = c.req.valid('json');
      const source = await existing(folder, file);
      const realOf = (place: string) => places.locate(folder, place);
      const trashed = await freePath(`${TRASH}/${path.basename(source)}`, realOf);
      const target = await realOf(trashed);
      await mkdir(path.dirname(target), { recursive: true });
      await rename(source, target);
      return c.json({ file: trashed });
    });
}
