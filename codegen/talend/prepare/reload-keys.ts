// A reloaded query mostly asks for just the key by which the tMap then joins. Without that test, it can be loaded once.

import { tablesOf, type MapTable } from '../components/mapping/tmap/tables.ts';
import { nodeNamed, type TalendJob, type TalendNode } from '../item/process.ts';
import { unlessRefused } from '../unconvertible.ts';

/** `WHERE t.id = '" + (String) globalMap.get("id") + "'`, up to the Java text that follows. */
const KEY_TEST =
  /(\b(?:where|and)\s+(?:[\w`]+\.)?`?(\w+)`?)\s*=\s*('?)"\s*\+\s*\(?\s*(?:\(\w+\)\s*)?globalMap\.get\(("[^"\\]*")\)\s*\)?(?:\s*\+\s*"\3(?=\s*(?:"\s*$|;|and\b|order\b))|\s*$)/gi;
/** With these, other rows could change those of the key. */
const BEYOND_ROWS =
  /\b(or|not|as|case|group|having|limit|top|fetch|offset|rownum|distinct|union|except|intersect|minus|join|over)\b|[(),]\s*select|\w\s*\(/i;

/** Each such test becomes `IS NOT NULL`, since SQL matches no null either. */
export function withoutReloadKeys(job: TalendJob): TalendJob {
  const rewritten = new Map<TalendNode, TalendNode>();
  for (const map of job.nodes.filter(({ component }) => component === 'tMap')) {
    for (const table of reloadedTables(map)) {
      const link = job.connections.find(({ target, label }) => target === map.name && label === table.name);
      const source = link && nodeNamed(job, link.source);
      const setting = source?.parameters.get('QUERY');
      const value = source && setting && wholeQuery(setting.value, table, source);
      if (value)
        rewritten.set(source, {
          ...source,
          parameters: new Map([...source.parameters, ['QUERY', { ...setting, value }]]),
        });
    }
  }
  return { ...job, nodes: job.nodes.map((node) => rewritten.get(node) ?? node) };
}

function reloadedTables(map: TalendNode): MapTable[] {
  const inputs = unlessRefused(() => tablesOf(map).inputs) ?? [];
  return inputs.filter(({ reloads, matchingMode }) => reloads && matchingMode !== 'ALL_ROWS');
}

function wholeQuery(java: string, { globals, entries }: MapTable, { schemas }: TalendNode): string | undefined {
  const query = java.replace(KEY_TEST, (test, start: string, name: string, _quote, key: string) => {
    const column = schemas[0]?.columns.find((one) => (one.dbName ?? one.name).toLowerCase() === name.toLowerCase());
    const joinedBy = entries.find((entry) => entry.name === column?.name)?.expression;
    const isJoined = joinedBy && globals.some((put) => put.name === key && put.expression === joinedBy);
    if (!isJoined || !/^(String|Short|Integer|Long)$/.test(column?.type ?? '')) return test;
    return `${start} IS NOT NULL${/["']$/.test(test) ? '' : '"'}`;
  });
  return query === java || BEYOND_ROWS.test(query.replace(/is not null/gi, '')) ? undefined : query;
}
