import { hc } from 'hono/client';
import type { StudioApi } from '../../main/studio/api.ts';
import type { InspectApi } from '../../main/studio/inspect-api.ts';
import type { RunMessage } from '../../main/studio/runs.ts';

export const api = hc<StudioApi>(new URL('api', location.href).href, { fetch: fetchOrThrow });
export const inspectApi = hc<InspectApi>(new URL('api/inspect', location.href).href, { fetch: fetchOrThrow });

/** Every failure becomes an error whose message is for the user. */
async function fetchOrThrow(...request: Parameters<typeof fetch>): Promise<Response> {
  const response = await fetch(...request).catch(() => {
    throw new Error('The studio’s server does not answer. Copy unsaved work from the JSON view, and start it again.');
  });
  if (!response.ok) throw new Error(await response.text());
  return response;
}

export async function* runMessages(body: ReadableStream<Uint8Array> | null): AsyncGenerator<RunMessage> {
  const reader = body?.getReader();
  const decoder = new TextDecoder();
  let rest = '';
  for (let chunk = await reader?.read(); chunk?.done === false; chunk = await reader?.read()) {
    const lines = (rest + decoder.decode(chunk.value, { stream: true })).split('\n');
    rest = lines.pop() ?? '';
    yield* lines.map((line): unknown => JSON.parse(line)).filter(isRunMessage);
  }
}

function isRunMessage(value: unknown): value is RunMessage {
  return typeof value === 'object' && value !== null && 'kind' in value;
}
