// From rows that each have a JSON text to a row for each item of the loop, and the fields that an item has.

import { call, literal, member } from '../../../../components-lib/code.ts';
import { namesOf } from '../../../../model/column-types.ts';
import { computed } from '../../java/values.ts';
import { freeName } from '../../names.ts';
import type { TalendColumn } from '../../schema.ts';
import type { Pipe, Step } from '../../step.ts';
import { BAD_OUTPUT, warnOf } from '../bad-rows.ts';
import { valueByName } from '../columns.ts';
import type { Field, Reading } from '../fields/fields.ts';
import { foundField } from '../fields/found-fields.ts';
import { mapNode, plainCopies } from '../reshape.ts';
import { plainPath, type JsonQueries } from './json-queries.ts';

interface Documents {
  readonly pipe: Pipe;
  /** The column that has the text. */
  readonly document: string;
  /** Those that go on with each item. */
  readonly carried: readonly TalendColumn[];
}

export interface Items extends Documents {
  readonly item: string;
  /** Those that the rows may have. */
  readonly names: readonly string[];
  /** The column that says why a text has no items. Such a text has one row, with a null item. */
  readonly fault: string;
}

type IfUnread = 'fail' | 'warn' | 'mark';

export function splitItems(step: Step, json: JsonQueries, documents: Documents, ifUnread: IfUnread): Items {
  const { pipe, document, carried } = documents;
  const taken = new Set([document, ...step.inputs.flatMap(({ columns }) => namesOf(columns))]);
  const [item, items, fault] = [freeName('item', taken), freeName('items', taken), freeName('fault', taken)];
  const needsText = ifUnread === 'mark' || json.queries.some(({ isFromRoot }) => isFromRoot);
  const kept = new Set([...namesOf(carried), ...(needsText ? [document] : [])]);
  const split = (rows: Pipe, column: string, more: object = {}) =>
    rows.into(
      { component: 'split-to-rows', column, by: 'json', ...more, columns: [itemColumn(item)], ifNone: 'drop' },
      'items',
    );
  const made = { ...documents, item, fault, names: [...taken, item, fault] };

  // A loop that ends at null has one item, and one that leads nowhere is an error. A split by itself sees neither.
  const isPlain = ifUnread === 'warn' && (json.steps?.at(-1)?.kind ?? 'each') === 'each';
  const path = isPlain && json.steps ? plainPath(json.steps) : undefined;
  if (path !== undefined) {
    const rows = split(pipe, document, {
      ...(path !== '$' && { path, pathIsOptional: true }),
      ...(kept.has(document) && { keepSource: true }),
    });
    warnOf(rows.port('reject'), 'unread');
    return { ...made, pipe: rows };
  }

  const text = member(pipe.link, document);
  const value = json.isXPath
    ? call('Talend.jsonRecords', text, json.loop.code, ...json.queries.map((query) => query.path.code))
    : call('Talend.jsonItems', text, json.loop.code);
  const copies = plainCopies(pipe.link, kept);
  if (ifUnread === 'mark') {
    const why = call('Talend.jsonFault', text, json.isXPath ? '"$"' : json.loop.code);
    const marks = [
      { name: fault, type: 'string', value: why },
      { name: items, type: 'json', value: `${why} === null ? ${value} : "[null]"` },
    ];
    return { ...made, pipe: split(pipe.into(mapNode([...copies, ...marks]), 'loop'), items) };
  }
  const out = { name: 'out', columns: [...copies, { name: items, type: 'json', value }] };

  const loop = pipe.into({ component: 'map', outputs: ifUnread === 'warn' ? [out, BAD_OUTPUT] : [out] }, 'loop');
  if (ifUnread === 'warn') warnOf(loop.port('bad'), 'unread');
  return { ...made, pipe: split(loop, items) };
}

export const itemColumn = (name: string) => ({ name, type: 'json', from: '@' });

export function itemFields(
  step: Step,
  json: JsonQueries,
  items: Pick<Items, 'document' | 'item' | 'carried'>,
  link: string,
  reading: Reading,
): Field[] {
  return step.columns().map((column) => {
    const at = json.queries.findIndex((query) => query.column === column);
    const query = json.queries[at];
    if (query === undefined) {
      return { column, value: valueByName({ name: link, columns: items.carried }, column), isCopied: json.isXPath };
    }
    const start = member(link, query.isFromRoot ? items.document : items.item);
    const found = call('Talend.jsonValue', start, json.isXPath ? literal(`$[${at}]`) : query.path.code);
    return foundField(step, column, computed(found, 'String', true), reading);
  });
}
