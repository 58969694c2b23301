import type { Env, Hono, Schema } from 'hono';
import { hc } from 'hono/client';
import type { StudioApi } from '../../main/studio/api.ts';
import type { InspectApi } from '../../main/studio/inspect/inspect-api.ts';
import type { MemoryApi } from '../../main/studio/memory/memory-api.ts';
import type { ReferencesApi } from '../../main/studio/references-api.ts';

/** A typed client of the routes under `route`. */
export function clientOf<Api extends Hono<Env, Schema, string>>(route: string) {
  return hc<Api>(new URL(route, location.href).href, { fetch: fetchOrThrow });
}

export const api = clientOf<StudioApi>('api');
export const memoryApi = clientOf<MemoryApi>('api/memory');
export const referencesApi = clientOf<ReferencesApi>('api/references');
export const inspectApi = clientOf<InspectApi>('api/inspect');

export class ServerGone extends Error {
  constructor() {
    super('The studio’s server does not answer. Start it again, and open the address that it prints.');
  }
}

/** Every failure becomes an error whose message is for the user. */
async function fetchOrThrow(...request: Parameters<typeof fetch>): Promise<Response> {
  const response = await fetch(...request).catch(() => {
    throw new ServerGone();
  });
  // A server that was started again has another token.
  if (response.status === 401) throw new ServerGone();
  if (!response.ok) throw new Error(await response.text());
  return response;
}

/** The server's own messages, one to a line. */
export async function* jsonLines<Message extends { kind: string }>(
  body: ReadableStream<Uint8Array> | null,
): AsyncGenerator<Message> {
  const isMessage = (value: unknown): value is Message =>
    typeof value === 'object' && value !== null && 'kind' in value;
  const reader = body?.getReader();
  const decoder = new TextDecoder();
  let rest = '';
  for (let chunk = await reader?.read(); chunk?.done === false; chunk = await reader?.read()) {
    const lines = (rest + decoder.decode(chunk.value, { stream: true })).split('\n');
    rest = lines.pop() ?? '';
    yield* lines.map((line): unknown => JSON.parse(line)).filter(isMessage);
  }
}
