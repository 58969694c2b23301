// Decides whether another page follows, and how to ask for it. It fails rather than stop early or go round.

import { createHash } from 'node:crypto';
import type { Paging } from '../../model/values/http-paging.ts';
import { showValue } from '../../model/values/row-error.ts';
import { fileError } from '../files/file-error.ts';
import { cellText, isTyped, type SourceCell } from '../records/record.ts';
import { readBoolean } from '../text/boolean-spelling.ts';
import type { Caller } from './caller.ts';
import type { HttpSettings } from './http-settings.ts';
import { nextLink } from './link-header.ts';
import { pageValue } from './page-values.ts';
import type { Page } from './page.ts';
import { buildRequest, sentOn, type HttpRequest } from './request.ts';

const DEFAULT_MAX_PAGES = 100_000;

/** What a page held. */
export interface PageContent {
  readonly items: number;
  /** Of its records' text. Undefined if it has none. */
  readonly digest?: string;
}

export function firstRequest(settings: HttpSettings, caller: Caller): HttpRequest {
  const { by, first = by === 'page' ? 1 : 0 } = settings.paging ?? {};
  if (by === 'page' || by === 'offset') return buildRequest(settings, caller, numbered(first));
  return buildRequest(settings, caller, by === 'cursor' ? { text: '', json: 'null' } : undefined);
}

const numbered = (number: number) => ({ text: String(number), json: String(number) });

const digestOf = ({ url, headers, body }: HttpRequest) =>
  createHash('sha256')
    .update(JSON.stringify([url.href, [...headers], body]))
    .digest('base64');

/** How many pages or records lie before a late `first`. Whether offsets count from 0 or 1 is not known, nor a page's size. */
function skippedBy({ by, first = 0 }: Paging, unit: 'pages' | 'records'): readonly [fewest: number, most: number] {
  if (first <= 1 || (by !== 'page' && by !== 'offset')) return [0, 0];
  if (by === 'page' && unit === 'pages') return [first - 1, first - 1];
  return by === 'offset' && unit === 'records' ? [first - 1, first] : [0, Infinity];
}

export class Pager {
  /** The next request is only a guess, since nothing says where the pages end. */
  isGuessing = false;
  private pages = 0;
  private items = 0;
  /** The total or the page count that a page last gave. */
  private count = '';
  private readonly first: HttpRequest;
  /** The page that each request was for, and that had each content. */
  private readonly seen = new Map<string, number>();

  constructor(
    private readonly settings: HttpSettings,
    private readonly paging: Paging,
    private readonly caller: Caller,
    private readonly note: (message: string) => void,
  ) {
    this.first = firstRequest(settings, caller);
    this.seen.set(digestOf(this.first), 1);
  }

  /** Undefined after the last page. */
  async after(page: Page, { items, digest }: PageContent): Promise<HttpRequest | undefined> {
    const { maxPages = DEFAULT_MAX_PAGES } = this.paging;
    this.pages++;
    this.items += items;
    this.refuseRepeat(page, digest);
    const promise = await this.promiseOfMore(page);
    if (promise === false) return undefined;
    const request = await this.nextRequest(page, items);
    const earlier = request && this.seen.get(digestOf(request));
    // Some servers end with an empty page that leads to itself.
    if (request === undefined || (earlier === this.pages && items === 0)) {
      if (promise === undefined) return undefined;
      throw fileError(
        page,
        `leads to no further page, though ${promise}. Check "paging", or run the job again if the data changed meanwhile.`,
      );
    }
    if (earlier !== undefined)
      throw fileError(page, `leads back to page ${earlier}, so the pages would never end. Check "paging".`);
    this.isGuessing = promise === undefined && (this.paging.by === 'page' || this.paging.by === 'offset');
    // A guess may find the empty page that ends them.
    if (this.pages >= maxPages + Number(this.isGuessing)) {
      throw fileError(page, `is not the last, and "maxPages" allows ${maxPages}. Raise it to read them all.`);
    }
    this.seen.set(digestOf(request), this.pages + 1);
    return request;
  }

  private refuseRepeat(page: Page, digest: string | undefined): void {
    if (digest === undefined) return;
    const earlier = this.seen.get(digest);
    this.seen.set(digest, this.pages);
    if (earlier === undefined) return;
    const advice =
      'The server may not know the paging\'s "parameter", may count from another "first", or may repeat its last page, ' +
      'in which case "more", "total" or "pageCount" tells where to stop.';
    throw fileError(page, `has the same records as page ${earlier}. ${advice}`);
  }

  /** What says that more pages follow. False if the page says that none does, and undefined if it says neither. */
  private async promiseOfMore(page: Page): Promise<string | false | undefined> {
    const { more, total, pageCount } = this.paging;
    if (more !== undefined) {
      const text = cellText(await this.find(page, more));
      if (text === '') return undefined;
      const hasMore = readBoolean(text);
      if (hasMore === undefined)
        throw fileError(page, `has ${showValue(text)} at \`${more}\`, which is not true or false.`);
      return hasMore && `\`${more}\` says that there is one`;
    }
    const setting = total ?? pageCount;
    if (setting === undefined) return undefined;
    // Some servers count only once.
    const text = (this.count = cellText(await this.find(page, setting)) || this.count);
    if (text === '') return undefined;
    if (!/^\d+$/.test(text)) throw fileError(page, `has ${showValue(text)} at \`${setting}\`, which is no count.`);
    const [count, noun] = total === undefined ? [this.pages, 'pages' as const] : [this.items, 'records' as const];
    const [fewest, most] = skippedBy(this.paging, noun);
    if (count + most < Number(text)) return `only ${count} of the ${text} ${noun} have come`;
    return count + fewest < Number(text) ? undefined : false;
  }

  private async nextRequest(page: Page, items: number): Promise<HttpRequest | undefined> {
    const { settings, caller } = this;
    const { by, first = by === 'page' ? 1 : 0, next = '' } = this.paging;
    // A short page proves nothing, since servers have their own limits on a page's size.
    if (by === 'page' || by === 'offset') {
      return items === 0
        ? undefined
        : buildRequest(settings, caller, numbered(first + (by === 'page' ? this.pages : this.items)));
    }
    const cell = by === 'link-header' ? (nextLink(page.answer.headers) ?? null) : await this.find(page, next);
    if (cell === null || cell === false || cell === '') return undefined;
    const text = cellText(cell);
    if (by === 'cursor')
      return buildRequest(settings, caller, { text, json: isTyped(cell) ? text : JSON.stringify(cell) });
    if (typeof cell === 'string') return sentOn(page, this.first, text, page.answer.url);
    throw fileError(
      page,
      `has ${showValue(text)} at \`${next}\`, which is no address. Check "by" and "next" in "paging".`,
    );
  }

  /** A last page may leave a value out. That the first one does may also be a slip, which would lose all the others. */
  private async find(page: Page, setting: string): Promise<SourceCell> {
    const { cell, absence, isMisspelt } = await pageValue(page, setting, this.settings);
    if (absence === undefined || this.pages > 1) return cell;
    if (isMisspelt) throw fileError(page, `has nothing at \`${setting}\`: ${absence}. Check "paging".`);
    this.note(`found no \`${setting}\` for paging on the first page: ${absence}`);
    return cell;
  }
}
