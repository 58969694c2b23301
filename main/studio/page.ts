import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { HTTPException } from 'hono/http-exception';
import { getMimeType } from 'hono/utils/mime';
import { rendererFolder } from '../app-paths.ts';
import { readPreferences } from './memory/preferences.ts';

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
  return new Response(file === INDEX ? await withPreferences(body.toString()) : new Uint8Array(body), {
    headers: { 'content-type': getMimeType(file) ?? 'application/octet-stream' },
  });
}

/** In the page itself, they are there before the first paint. */
async function withPreferences(html: string): Promise<string> {
  const json = JSON.stringify(await readPreferences()).replaceAll('<', '\\u003c');
  return html.replace('</head>', (end) => `<script id="preferences" type="application/json">${json}</script>${end}`);
}
