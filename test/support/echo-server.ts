import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';

/** For one test. `/status/404` answers with that status and the request's body, and any other path with itself as JSON. */
export async function serve() {
  const seen = [];
  const server = createServer(async (request, response) => {
    const { url, method, headers } = request;
    const body = await text(request);
    seen.push({ url, method, headers, body });
    const [, status] = /^\/status\/(\d+)/.exec(url) ?? [];
    response.writeHead(Number(status ?? 200), { location: '/moved', 'retry-after': '0' });
    response.end(status ? body : JSON.stringify({ url }));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  return { url: `http://127.0.0.1:${server.address().port}`, seen };
}
