import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { HTTPException } from 'hono/http-exception';
import { getMimeType } from 'hono/utils/mime';
import { rendererFolder } from '../app-paths.ts';

const INDEX = 'index.html';
const ASSET = /^assets\/\w[\w.-]*$/;

/** Serves the built React app: its page, and the flat folder of its assets. */
export async function servePage(requested: string): Promise<Response> {
  const file = requested === '' ? INDEX : requested;
  const isOurs = file === INDEX || ASSET.test(file);
  const body = isOurs ? await readFile(path.join(rendererFolder, file)).catch(() => undefined) : undefined;
  if (body === undefined) {
    const message = file === INDEX ? 'The studio has not been built. Run `npm run build`.' : 'There is no such file.';
    throw new HTTPException(404, { message });
  }
  return new Response(new Uint8Array(body), {
    headers: { 'content-type': getMimeType(file) ?? 'application/octet-stream' },
  });
}
