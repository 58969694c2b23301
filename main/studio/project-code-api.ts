// What the page needs to know of the code in a job's project.

import { Hono } from 'hono';
import { NO_OWN_COMPONENTS } from '../../model/own-component.ts';
import { digestOf } from './digest.ts';
import { readJob } from './job-files.ts';
import { projectOfJob } from './job-project.ts';
import type { OpenFolders } from './open-folders.ts';
import { mayRun } from './project.ts';
import { jobPlace } from './requests.ts';
import { validated } from './validated.ts';

const place = validated('json', jobPlace.partial({ file: true }));

const versionOf = (data: unknown) => digestOf(JSON.stringify(data));

export function createProjectCodeApi(folders: OpenFolders) {
  return new Hono()
    .post('/own-components', place, async (c) => {
      const { folder, file } = c.req.valid('json');
      const project = await projectOfJob(folders.at(folder), file);
      if (project?.components === undefined) return c.json(NO_OWN_COMPONENTS);
      return c.json((await import('../../codegen/own/load.ts')).ownComponentsOf(project));
    })
    .post('/project-version', place, async (c) => {
      const { folder, file } = c.req.valid('json');
      const saved =
        file === undefined ? undefined : await readJob(folders.at(folder).folder, file).catch(() => undefined);
      const project = await projectOfJob(folders.at(folder), file, saved?.text);
      // No rows can be out of date before any code may run, so granting trust is no change of code.
      const sources = mayRun(folders.at(folder), file ?? '') ? [project?.routines, project?.components] : [];
      const code = sources.some(Boolean) ? versionOf(sources) : null;
      return c.json({ version: project ? versionOf(project) : null, code });
    });
}
