// tFileInputJSON.

import type { Pipe, Step } from '../../step.ts';
import { Unconvertible } from '../../unconvertible.ts';
import { warnOf } from '../bad-rows.ts';
import { encodingOf, numberMarks } from '../fields/file-marks.ts';
import { giveFields } from '../fields/give-fields.ts';
import { concealedUrl } from './credentials.ts';
import { itemColumn, itemFields, splitItems, type Items } from './json-items.ts';
import { jsonQueries, plainPath, type JsonQueries } from './json-queries.ts';

export function tFileInputJSON(step: Step): void {
  const { settings } = step;
  const oldMode = settings.flag('READ_BY_XPATH') ? 'XPATH' : 'JSONPATH_WITHOUTPUT_LOOP';
  const json = jsonQueries(step, { JSONPATH: 'MAPPING_JSONPATH', XPATH: 'MAPPINGXPATH' }, oldMode);
  const reading = { ...numberMarks(step), strictDates: settings.flag('CHECK_DATE') && json.isXPath };
  const items = settings.flag('USEURL') ? fetchItems(step, json) : readItems(step, json);
  giveFields(step, { ...items, role: 'values' }, (link) => ({ fields: itemFields(step, json, items, link, reading) }));
}

function split(step: Step, json: JsonQueries, pipe: Pipe, document: string): Items {
  return splitItems(step, json, { pipe, document, carried: [] }, step.settings.flag('DIE_ON_ERROR') ? 'fail' : 'warn');
}

function fetchItems(step: Step, json: JsonQueries): Items {
  const url = concealedUrl(step, step.java(step.settings.raw('URLPATH'))).code;
  const answers = step.add({ component: 'call-http', url, retries: 0 });
  if (!step.settings.flag('DIE_ON_ERROR')) warnOf(answers.port('reject'), 'unanswered');
  return split(step, json, answers, 'response');
}

/** The reader follows a plain loop as the file streams by. For any other it gives the whole document. */
function readItems(step: Step, json: JsonQueries): Omit<Items, 'fault'> {
  const { settings } = step;
  const dies = settings.flag('DIE_ON_ERROR');
  const records = json.steps && !json.queries.some(({ isFromRoot }) => isFromRoot) ? plainPath(json.steps) : undefined;
  // It takes an outermost list for several documents, which only these loops do not notice.
  if (records === undefined && !json.isXPath && !/^(key|deep|filter)$/.test(json.steps?.[0]?.kind ?? ''))
    throw new Unconvertible('Its loop needs the whole of an outermost list at once. Give a JSON reader a plain path.');
  const column = records === undefined ? 'document' : 'item';
  const pipe = step.add({
    component: 'read-json',
    path: step.path(settings.raw('FILENAME')),
    format: 'document',
    ...(records !== undefined && records !== '$' && { records, ...(!dies && { allowEmpty: true }) }),
    encoding: settings.raw('ENCODING') === '' ? 'UTF-8' : encodingOf(step),
    ...(!dies && { ifMissing: 'no-rows' }),
    columns: [itemColumn(column)],
  });
  if (records === undefined) return split(step, json, pipe, column);
  return { pipe, document: column, item: column, names: [column], carried: [] };
}
