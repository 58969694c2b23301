import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import { getRequestListener } from '@hono/node-server';
import { Hono } from 'hono';
import { HTTPException } from 'hono/http-exception';
import { keepBundlerWarm } from '../../codegen/bundle/bundler.ts';
import { messageOf } from '../../model/values/error-message.ts';
import { UsageError } from '../../runtime/run/job-error.ts';
import { createApi } from './api.ts';
import { guard, LOOPBACK, securityHeaders } from './guard.ts';
import { servePage } from './page.ts';
import { openProject, openSamples } from './project.ts';
import { Runs } from './runs/runs.ts';

export interface StudioOptions {
  /** A folder or a job file. Without one, the studio opens the samples. */
  readonly target?: string;
  /** 0 takes any free port. */
  readonly port: number;
}

export interface Studio {
  /** `http://127.0.0.1:PORT/TOKEN/`. The API is under `api/`, relative to it. */
  readonly url: string;
  /** Cancels the runs, and waits for them to end. */
  close(): Promise<void>;
}

export async function startStudio({ target, port }: StudioOptions): Promise<Studio> {
  const project = target === undefined ? await openSamples() : await openProject(target, { trustNamedJob: true });
  const token = randomBytes(24).toString('hex');
  const runs = new Runs();
  const server = createServer();
  const host = `${LOOPBACK}:${await listen(server, port)}`;

  const app = new Hono()
    .use(securityHeaders, guard(host, token))
    .route(`/${token}/api`, createApi(project, runs))
    .get(`/${token}`, (c) => c.redirect(`/${token}/`))
    .get(`/${token}/*`, (c) => servePage(c.req.path.slice(token.length + 2)))
    .onError((error, c) => {
      if (error instanceof HTTPException) return c.text(error.message, error.status);
      return c.text(messageOf(error), error instanceof UsageError ? 400 : 500);
    });
  const respond = getRequestListener(app.fetch, { overrideGlobalObjects: false });
  server.on('request', (request, response) => void respond(request, response));
  const releaseBundler = keepBundlerWarm();

  return {
    url: `http://${host}/${token}/`,
    async close() {
      const closed = new Promise((resolve) => server.close(resolve));
      await runs.cancelAll();
      server.closeAllConnections();
      await Promise.all([closed, releaseBundler()]);
    },
  };
}

async function listen(server: Server, port: number): Promise<number> {
  try {
    await once(server.listen(port, LOOPBACK), 'listening');
  } catch (error) {
    const isBusy = error instanceof Error && 'code' in error && error.code === 'EADDRINUSE';
    const fault = isBusy ? 'is in use' : `cannot be used (${messageOf(error)})`;
    throw new UsageError(`Port ${port} ${fault}. Choose another with --port, or --port 0 for any free one.`);
  }
  const address = server.address();
  return typeof address === 'object' && address !== null ? address.port : port;
}
