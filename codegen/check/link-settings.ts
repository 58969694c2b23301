// Checks a link's own settings: its partitioner, collector and sort.

import { columnNamed } from '../../model/column-types.ts';
import { diagnostic, formatPath, type DiagnosticCode, type SettingPath } from '../../model/diagnostic.ts';
import type { JobLink } from '../../model/job.ts';
import { isKeyed } from '../../model/route.ts';
import type { Column } from '../../model/values/column.ts';
import type { GraphLink, Report } from '../resolve/graph.ts';
import { unknownColumn } from '../resolve/references.ts';

type Fault = (path: SettingPath, message: string, code?: DiagnosticCode) => void;

/** Says whether the settings are valid. */
export function checkLinkSettings(
  link: GraphLink,
  columns: readonly Column[],
  intoSequential: boolean,
  report: Report,
): boolean {
  const { partition, collect } = link.source;
  const faults: Parameters<Fault>[] = [];
  const fault: Fault = (...found) => faults.push(found);

  const target = `\`${link.to.node.name}\``;
  if (partition && intoSequential)
    fault(['partition'], `cannot apply, since ${target} is sequential. Use \`collect\`.`);
  if (collect && !intoSequential) fault(['collect'], `cannot apply, since ${target} is parallel. Use \`partition\`.`);
  checkKeyCount('partition', partition, fault);
  checkKeyCount('collect', collect, fault);
  for (const [path, column] of namedColumns(link.source)) {
    const unknown = unknownColumn(column, { name: link.name, columns });
    if (unknown) fault(path, unknown, 'unknown-column');
  }
  if (faults.length === 0 && partition?.method === 'modulus') checkModulus(partition.keys ?? [], columns, fault);

  for (const [path, message, code = 'invalid-setting'] of faults) {
    report(
      diagnostic(code, `On the link \`${link.name}\`, \`${formatPath(path)}\` ${message}`, { link: link.name, path }),
    );
  }
  return faults.length === 0;
}

function checkKeyCount(setting: string, value: JobLink['partition' | 'collect'], fault: Fault): void {
  const { method = 'auto', keys = [] } = value ?? {};
  const needsKeys = isKeyed(method) || method === 'sort-merge';
  if (needsKeys && keys.length === 0) fault([setting, 'keys'], `is missing: ${method} needs a key.`);
  if (!needsKeys && keys.length > 0)
    fault([setting, 'keys'], `has no meaning for ${method}. Remove it, or choose a method that has keys.`);
}

function checkModulus(keys: readonly string[], columns: readonly Column[], fault: Fault): void {
  const [key = '', ...others] = keys;
  const { type } = columnNamed(columns, key);
  if (others.length > 0) fault(['partition', 'keys'], 'names several columns, but modulus takes one. Use hash.');
  else if (type !== 'int')
    fault(['partition', 'keys', 0], `names \`${key}\`, which is ${type}, but modulus needs an int. Use hash.`);
}

function namedColumns({ partition, collect, sort }: JobLink): (readonly [SettingPath, string])[] {
  return [
    ...(partition?.keys ?? []).map((column, at) => [['partition', 'keys', at], column] as const),
    ...(collect?.keys ?? []).map(({ column }, at) => [['collect', 'keys', at, 'column'], column] as const),
    ...(sort ?? []).map(({ column }, at) => [['sort', at, 'column'], column] as const),
  ];
}
