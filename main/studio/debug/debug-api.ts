import { Hono } from 'hono';
import { HTTPException } from 'hono/http-exception';
import { z } from 'zod';
import { inspectedJob } from '../inspect/inspected-job.ts';
import { streamJsonLines } from '../json-lines.ts';
import type { OpenFolders } from '../open-folders.ts';
import { placedText, projectAt } from '../placed-text.ts';
import { runRequest } from '../requests.ts';
import { validated } from '../validated.ts';
import { checkCondition } from './conditions.ts';
import { DebugSession } from './debug-session.ts';
import { compileDebugged } from './debugged-job.ts';

const step = z.union([z.enum(['link', 'row', 'continue']), z.object({ to: z.string() })]);
const breakpoints = z.record(z.string(), z.string());
const inSession = z.object({ id: z.string() });

export function createDebugApi(folders: OpenFolders) {
  const sessions = new Map<string, DebugSession>();

  function sessionOf(id: string): DebugSession {
    const session = sessions.get(id);
    if (session === undefined) throw new HTTPException(404, { message: 'The debugger has ended.' });
    return session;
  }

  return new Hono()
    .post('/start', validated('json', runRequest.extend({ step, breakpoints })), async (c) => {
      const request = c.req.valid('json');
      // Dropping the stream is what stops a session, so none is left behind by a page that has gone.
      const dropped = new AbortController();
      const job = await inspectedJob(
        folders.at(request.folder),
        request,
        AbortSignal.any([dropped.signal, c.req.raw.signal]),
      );
      const session = new DebugSession(job, await compileDebugged(job.name, job.text, job.project));
      await session.setBreakpoints(request.breakpoints);
      return streamJsonLines(c, async (send, onDrop) => {
        onDrop(() => dropped.abort());
        sessions.set(session.id, session);
        await session.run(request.step, send);
        sessions.delete(session.id);
      });
    })
    .post('/step', validated('json', inSession.extend({ step })), async (c) => {
      const request = c.req.valid('json');
      // A pause can cross with the job's end.
      await sessions.get(request.id)?.step(request.step);
      return c.json({});
    })
    .post('/breakpoints', validated('json', inSession.extend({ breakpoints })), async (c) => {
      const request = c.req.valid('json');
      await sessionOf(request.id).setBreakpoints(request.breakpoints);
      return c.json({});
    })
    .post(
      '/condition',
      validated('json', placedText.extend({ link: z.string(), condition: z.string() })),
      async (c) => {
        const { text, link, condition } = c.req.valid('json');
        const checked = await checkCondition(text, link, condition, await projectAt(folders, c.req.valid('json')));
        return c.json({ fault: 'fault' in checked ? checked.fault : null });
      },
    );
}
