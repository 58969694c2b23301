// tExtractJSONFields. Each item of the loop becomes a row, and a map then queries it as Talend does.

import { member } from '../../../../components-lib/code.ts';
import { namesOf } from '../../../../model/column-types.ts';
import { stored } from '../../java/column-values.ts';
import { conditional } from '../../java/typescript.ts';
import { columnValue } from '../../java/values.ts';
import type { Step } from '../../step.ts';
import { Unconvertible } from '../../unconvertible.ts';
import { giveFields, hasRejects, type Parsing } from '../fields/give-fields.ts';
import type { MapColumn } from '../reshape.ts';
import { itemFields, splitItems, type Items } from './json-items.ts';
import { jsonQueries } from './json-queries.ts';

export function tExtractJSONFields(step: Step): void {
  const { settings } = step;
  const json = jsonQueries(step, { JSONPATH: 'MAPPING_4_JSONPATH', XPATH: 'MAPPING' }, 'XPATH');
  const { columns } = step.input();
  const source = columns.find(({ name }) => name === settings.raw('JSONFIELD'));
  if (source?.type !== 'String') throw new Unconvertible('Its JSON field is no String column of its input.');
  const ifUnread = settings.flag('DIE_ON_ERROR') ? 'fail' : hasRejects(step) ? 'mark' : 'warn';
  const copied = step
    .columns()
    .filter((own) => ifUnread === 'mark' || !json.queries.some(({ column }) => column === own));
  const carried = columns.filter(({ name }) => namesOf(copied).includes(name));
  const items = splitItems(step, json, { pipe: step.from(), document: source.name, carried }, ifUnread);
  const reading = settings.flag('SPLIT_LIST', true) && !json.isXPath ? { listSeparator: ',' } : {};
  giveFields(step, { ...items, role: 'values' }, (link) => ({
    fields: itemFields(step, json, items, link, reading),
    ...(ifUnread === 'mark' && unreadTexts(step, items, link)),
  }));
}

/** The reject of a whole text has the input's columns, and that of one item what had been read of it. */
function unreadTexts(step: Step, { document, fault, carried }: Items, link: string): Omit<Parsing, 'fields'> {
  const rejected = (made: MapColumn): MapColumn => {
    if (made.name === 'errorJSONField') return { ...made, value: member(link, document) };
    const source = carried.find(({ name }) => name === made.name && name !== document);
    const column = step.columns().find(({ name }) => name === made.name);
    if (source === undefined || column === undefined) return made;
    return {
      ...made,
      value: conditional(`${member(link, fault)} === null`, made.value, stored(columnValue(link, source), column)),
    };
  };
  return { mismatch: { fault: member(link, fault), hasLine: true }, rejected };
}
