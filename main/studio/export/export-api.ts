// The script that `millrace build` makes, of a job as it is in its tab. Building runs none of the job's code.

import { Hono } from 'hono';
import { HTTPException } from 'hono/http-exception';
import { z } from 'zod';
import { runtimeFolder } from '../../app-paths.ts';
import { locateJob } from '../job-files.ts';
import type { OpenFolders } from '../project.ts';
import { editedJob, nameOf, pipeline } from '../requests.ts';
import { validated } from '../validated.ts';
import { writeBuilt } from './script-folder.ts';

export type ExportApi = ReturnType<typeof createExportApi>;

const bundler = () => import('../../../codegen/bundle/bundle.ts');

export function createExportApi(folders: OpenFolders) {
  async function build({ folder, file, text }: z.infer<typeof editedJob>) {
    await locateJob(folders.at(folder).folder, file);
    const name = nameOf(file.replaceAll('\\', '/'));
    const { checkJob, generateCode } = await pipeline();
    const checked = checkJob(text);
    if (checked.plan === undefined) {
      throw new HTTPException(400, { message: 'The job has errors, so it has no script yet. Problems lists them.' });
    }
    const code = await generateCode(checked, name);
    return { name, code, ...(await (await bundler()).bundleJob(code, runtimeFolder)) };
  }

  return new Hono()
    .post('/script', validated('json', editedJob.extend({ kind: z.enum(['mjs', 'ts']) })), async (c) => {
      const { kind, ...job } = c.req.valid('json');
      const { name, code, script, dependencies } = await build(job);
      const packages = Object.entries(dependencies).map(([module, version]) => `${module}@${version}`);
      return c.json({ name: `${name}.${kind}`, content: kind === 'ts' ? code : script, packages });
    })
    .post(
      '/folder',
      validated('json', editedJob.extend({ out: z.string().min(1), replace: z.boolean() })),
      async (c) => {
        const { out, replace, ...job } = c.req.valid('json');
        const { name, code, script, dependencies } = await build(job);
        const runtime = await (await bundler()).runtimeFiles(runtimeFolder);
        const files = { [`${name}.mjs`]: script, [`${name}.ts`]: code, ...runtime };
        return c.json(await writeBuilt(folders.at(job.folder).folder, out, { files, dependencies }, replace));
      },
    );
}
