// Sends the first request of a node that reads from the web. The job names the server and may hand it secrets, so this
// needs the same trust as a run.

import { Hono } from 'hono';
import { HTTPException } from 'hono/http-exception';
import type { z } from 'zod';
import { templateNames } from '../../../model/values/template.ts';
import type { Settings } from '../../../runtime/infer/file-format.ts';
import { inferHttp, previewHttp } from '../../../runtime/infer/http/http-source.ts';
import type { OpenFolders } from '../open-folders.ts';
import { mayRun, untrusted } from '../project.ts';
import { validated } from '../validated.ts';
import { editedNode, nodeRequest } from './edited-node.ts';
import { refusingFaults } from './refusals.ts';
import { soundColumns } from './sound-columns.ts';

type Rewrite = (text: string) => string;

export function createWebApi(folders: OpenFolders) {
  async function send<Result>(
    request: z.infer<typeof nodeRequest>,
    look: (settings: Settings, fill: Rewrite, redact: Rewrite) => Promise<Result>,
  ): Promise<Result> {
    if (!mayRun(folders.at(request.folder), request.file)) throw untrusted();
    const node = await editedNode(folders.at(request.folder), { ...request, isAsked: true });
    if (node.settings.component !== 'read-http')
      throw new HTTPException(400, { message: `${request.node} does not read from the web.` });
    if (!node.settings.url) throw new HTTPException(400, { message: 'Type a URL first.' });
    const variables = await node.variables(node.templates.flatMap(templateNames));
    const [fill, redact] = [(text: string) => variables.fill(text), (text: string) => variables.redact(text)];
    return refusingFaults(() => look(node.settings, fill, redact), variables);
  }

  return new Hono()
    .post('/columns', validated('json', nodeRequest), async (c) =>
      c.json(
        await send(c.req.valid('json'), async (settings, fill, redact) => {
          const inference = await inferHttp(settings, fill, redact);
          return { ...inference, notes: inference.notes.map((note) => ({ ...note, message: redact(note.message) })) };
        }),
      ),
    )
    .post('/preview', validated('json', nodeRequest), async (c) => {
      const preview = await send(c.req.valid('json'), async (settings, fill, redact) => {
        const { rows, ...counts } = await previewHttp(settings, soundColumns(settings.columns), fill, redact);
        // A service may echo what it was sent.
        const clean = rows.map(({ line, fault, cells }) => ({
          line,
          fault: fault && redact(fault),
          cells: cells.map((cell) => ({
            text: cell.text && redact(cell.text),
            fault: cell.fault && redact(cell.fault),
          })),
        }));
        return { ...counts, rows: clean };
      });
      return c.json({ preview });
    });
}
