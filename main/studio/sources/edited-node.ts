// A node of a job that is being edited, with the values that its variables would have in a run.

import path from 'node:path';
import { HTTPException } from 'hono/http-exception';
import { z } from 'zod';
import { componentOutlines } from '../../../components-lib/index.ts';
import { componentOf } from '../../../model/edits/link-lists.ts';
import { parseJob } from '../../../model/job-file.ts';
import type { Job, JobNode } from '../../../model/job.ts';
import { markedSettings } from '../../../model/marked-settings.ts';
import { Variables } from '../../../runtime/run/variables.ts';
import { gatherVariables } from '../../../runtime/run/context-values.ts';
import { requestedJob } from '../inspect/inspected-job.ts';
import { locateJob } from '../job-files.ts';
import { selfContainedText } from '../job-project.ts';
import { mayRun, type Project } from '../project.ts';
import { runRequest } from '../requests.ts';
import { setVariablesAt } from '../inspect/set-variables.ts';

/** With `isAsked`, the user has pressed a button for it, so a server may be asked for a variable's value. */
export const nodeRequest = runRequest.extend({ node: z.string(), isAsked: z.boolean().optional() });

export interface EditedNode {
  readonly settings: JobNode;
  /** Its settings that may hold `${variable}`. */
  readonly templates: readonly string[];
  /** Where its relative paths start. */
  readonly base: string;
  /** Only those named need a value. One that the job sets has the value that the node would first see. */
  variables(names: readonly string[]): Promise<Variables>;
}

export async function editedNode(project: Project, request: z.infer<typeof nodeRequest>): Promise<EditedNode> {
  const { folder, file, text, node, environment, secrets = {} } = request;
  const { job } = parseJob(await selfContainedText({ folder, file, text }));
  const settings = job?.nodes[node];
  if (job === undefined || settings === undefined)
    throw new HTTPException(400, { message: `The job has no node ${node}.` });
  const marked = markedSettings(componentOf(job, componentOutlines(), node)?.settings ?? {}, settings);

  function objection({ nodes }: Job): string | undefined {
    if (!mayRun(project, file)) return 'That runs only once you trust the project, which Run and the Data tab ask.';
    const asksServer = Object.values(nodes).some(({ url }) => url !== undefined);
    return asksServer && !request.isAsked
      ? 'That asks a database or a server. Read the file again to do so.'
      : undefined;
  }

  return {
    settings,
    templates: marked.flatMap(({ mark, text: template }) =>
      mark.role === 'url' || mark.role === 'text' ? template : [],
    ),
    base: path.dirname(await locateJob(folder, file)),
    async variables(names) {
      const unknown = names.find((name) => !Object.hasOwn(job.context ?? {}, name));
      if (unknown !== undefined) throw new HTTPException(400, { message: `\`${unknown}\` is no context variable.` });
      const named = <Value>(all: Readonly<Record<string, Value>> = {}) =>
        Object.entries(all).filter(([name]) => names.includes(name));
      const values = Object.fromEntries(named(job.environments?.[environment ?? '']));
      const definition = {
        name: node,
        context: Object.fromEntries(named(job.context)),
        environments: { [environment ?? '']: values },
      };
      const inspected = names.length > 0 && (await requestedJob(project, request));
      const { assignments = [], missing } = inspected
        ? await setVariablesAt({ inspected, job, node, names, objection })
        : {};
      const set = [...named(secrets).map(([name, value]) => `${name}=${value}`), ...assignments];
      const options = { env: environment, set, help: false, threads: 1, memoryBytes: 0, base: folder };
      const variables = gatherVariables({ ...definition, sets: missing?.names }, options);
      // A variable's own value stands in for one that the job cannot give now.
      if (missing?.names.some((name) => !variables.some((variable) => variable.name === name))) {
        throw new HTTPException(400, { message: missing.message });
      }
      return new Variables(variables);
    },
  };
}
