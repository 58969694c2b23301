// One try at a request: its redirects, its answer and its body, each within the timeout.

import { shortened } from '../../model/values/row-error.ts';
import { fileError } from '../files/file-error.ts';
import { HttpFault, networkFault, statusFault } from './http-fault.ts';
import type { Caller } from './caller.ts';
import { sentOn, type HttpRequest } from './request.ts';

const MOST_REDIRECTS = 20;
const REDIRECTS = [301, 302, 303, 307, 308];
const ERROR_BYTES = 8192;

export interface Answer {
  /** Where the redirects ended. */
  readonly url: URL;
  readonly status: number;
  readonly headers: Headers;
}

interface Answering {
  readonly followRedirects?: boolean;
  /** Whether a status that is no success is given as the answer, and not thrown. */
  readonly accepts?: (fault: HttpFault) => boolean;
}

/** Its methods throw an HttpFault, a JobError, or the reason of a cancel. */
export class Attempt {
  private readonly abort = new AbortController();
  private body?: ReadableStreamDefaultReader<Uint8Array>;

  /** `timeout` is in seconds. */
  constructor(
    private readonly caller: Caller,
    private readonly timeout: number,
  ) {}

  async open(first: HttpRequest, { followRedirects = true, accepts }: Answering = {}): Promise<Answer> {
    for (let request = first, redirects = 0; redirects <= MOST_REDIRECTS; redirects++) {
      const { url, method, headers, body } = request;
      const response = await this.inTime('gave no answer', () =>
        fetch(url, { method, headers: [...headers], body, redirect: 'manual', signal: this.abort.signal }),
      );
      this.body = response.body?.getReader();
      const answer = { url, status: response.status, headers: response.headers };
      if (response.ok) return answer;
      const location = response.headers.get('location');
      if (location === null || !followRedirects || !REDIRECTS.includes(response.status)) {
        if (accepts?.(statusFault(response, ''))) return answer;
        throw statusFault(response, await this.errorWords(response), request.isStripped);
      }
      await this.body?.cancel().catch(() => undefined);
      request = sentOn(
        this.caller,
        afterRedirect(request, response.status),
        Buffer.from(location, 'latin1').toString(),
        url,
      );
    }
    throw fileError(this.caller, `redirects more than ${MOST_REDIRECTS} times, and so probably in a loop.`);
  }

  /** The next bytes of the body, or undefined at its end. */
  async read(): Promise<Uint8Array | undefined> {
    const { body } = this;
    return body && (await this.inTime('sent no more of its answer', () => body.read())).value;
  }

  close(): void {
    this.abort.abort();
  }

  private async errorWords({ headers }: Response): Promise<string> {
    if (/html/i.test(headers.get('content-type') ?? '')) return '';
    let bytes = Buffer.alloc(0);
    while (bytes.length < ERROR_BYTES) {
      const more = await this.read().catch(() => undefined);
      if (more === undefined) break;
      bytes = Buffer.concat([bytes, more]);
    }
    // Secrets go first, while they are whole.
    const words = this.caller
      .redact(bytes.toString())
      .replace(/[\s\p{Cc}]+/gu, ' ')
      .trim();
    return words.slice(0, 160) + shortened(words.slice(160));
  }

  private async inTime<Result>(lateness: string, step: () => Promise<Result>): Promise<Result> {
    const { stop } = this.caller;
    stop?.throwIfAborted();
    const advice = 'If it is only slow, raise "timeout".';
    const late = () =>
      this.abort.abort(new HttpFault(`${lateness} for ${this.timeout} s`, { kind: 'passing', advice }));
    const timer = setTimeout(late, this.timeout * 1000);
    const cancel = () => this.abort.abort(stop?.reason);
    stop?.addEventListener('abort', cancel);
    try {
      return await step();
    } catch (error) {
      this.abort.signal.throwIfAborted();
      throw networkFault(error);
    } finally {
      clearTimeout(timer);
      stop?.removeEventListener('abort', cancel);
    }
  }
}

/** Only 303 means "get the result there". To drop the body on a 301 or 302, as browsers do, would drop its filters. */
function afterRedirect(request: HttpRequest, status: number): HttpRequest {
  if (status !== 303) return request;
  const headers = new Map([...request.headers].filter(([name]) => name !== 'content-type'));
  return { ...request, method: 'GET', headers, body: undefined };
}
