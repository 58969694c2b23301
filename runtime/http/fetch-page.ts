// Tries a request until its whole response has come. No row is read before that, so none is doubled or lost.

import { setTimeout as delay } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { fileError } from '../files/file-error.ts';
import { Attempt } from './attempt.ts';
import type { Caller } from './caller.ts';
import { HttpFault } from './http-fault.ts';
import type { HttpSettings } from './http-settings.ts';
import { Page } from './page.ts';
import type { HttpRequest } from './request.ts';

const DEFAULT_TIMEOUT = 60;
const DEFAULT_RETRIES = 5;
const FIRST_WAIT_MS = 500;
const LONGEST_BACK_OFF_MS = 30_000;
const LONGEST_WAIT_MS = 3600_000;

/**
 * `fetch` parses with WebAssembly, which V8 starts to optimise at the first response, and the process cannot end before
 * that is done. With this budget, only code that has run for a while is optimised.
 */
const OPTIMISE_LATER = '--wasm-tiering-budget=500000000';

export function prepareFetching(): void {
  setFlagsFromString(OPTIMISE_LATER);
}

export interface Fetching extends Pick<HttpSettings, 'timeout' | 'retries' | 'repeatable'> {
  /** The body is taken only as far as it is read, and a break in it is final. It is for a look at the first rows. */
  readonly isLazy?: boolean;
  readonly followRedirects?: boolean;
  /** The last try's response is a page, whatever its status. */
  readonly takesAnyStatus?: boolean;
  readonly onRetry?: (message: string) => void;
}

/** The caller closes the page. */
export async function fetchPage(caller: Caller, request: HttpRequest, how: Fetching): Promise<Page> {
  const { timeout = DEFAULT_TIMEOUT, retries = DEFAULT_RETRIES, followRedirects, takesAnyStatus = false } = how;
  const unrepeatable = request.method === 'GET' || how.repeatable === true ? undefined : request.method;
  for (let tries = 1; ; tries++) {
    const attempt = new Attempt(caller, timeout);
    const waitAfter = ({ prospect }: HttpFault) =>
      prospect.wait ?? Math.min(FIRST_WAIT_MS * 2 ** (tries - 1), LONGEST_BACK_OFF_MS);
    const whyEnd = (fault: HttpFault) => whyLastTry(fault, tries, retries, waitAfter(fault), unrepeatable);
    const accepts = (fault: HttpFault) => takesAnyStatus && whyEnd(fault) !== undefined;
    let page: Page | undefined;
    try {
      page = new Page(caller, await attempt.open(request, { followRedirects, accepts }), attempt);
      if (!how.isLazy) await page.receive();
      return page;
    } catch (error) {
      (page ?? attempt).close();
      caller.stop?.throwIfAborted();
      if (!(error instanceof HttpFault)) throw error;
      const [wait, end] = [waitAfter(error), whyEnd(error)];
      if (end !== undefined) {
        const sentences = [`${error.message}.`, end, error.prospect.advice];
        throw Object.assign(fileError(caller, sentences.filter(Boolean).join(' ')), { cause: error });
      }
      how.onRetry?.(`${caller.name} ${error.message}. Trying again in ${seconds(wait)}.`);
      await delay(wait, undefined, { signal: caller.stop }).catch(() => caller.stop?.throwIfAborted());
    }
  }
}

/** The status that made `fetchPage` throw this, if one did. */
export function statusOf(error: unknown): number | undefined {
  return error instanceof Error && error.cause instanceof HttpFault ? error.cause.prospect.status : undefined;
}

const seconds = (milliseconds: number) => `${Math.ceil(milliseconds / 100) / 10} s`;

/** Undefined if there is to be another. Empty if the fault speaks for itself. `unrepeatable` is a method. */
function whyLastTry({ prospect }: HttpFault, tries: number, retries: number, wait: number, unrepeatable?: string) {
  if (prospect.kind === 'lasting') return '';
  if (tries > retries) return tries === 1 ? '' : `That was the last of ${tries} tries, which "retries" can raise.`;
  if (prospect.kind === 'passing' && unrepeatable !== undefined) {
    return `The server may have acted on the ${unrepeatable}, so it is not sent again. If it only reads, set "repeatable".`;
  }
  if (wait <= LONGEST_WAIT_MS) return undefined;
  return `It asks for a wait of ${seconds(wait)}, and the longest is ${seconds(LONGEST_WAIT_MS)}. Run the job later.`;
}
