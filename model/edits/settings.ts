import type { SettingPath } from '../diagnostic.ts';
import { parseEndpoint, type Job, type JobLink, type JobNode } from '../job.ts';
import { withSection } from './sections.ts';
import { isRecord, itemsOf, textAt, withValueAt } from './setting-values.ts';

/** Where a node has this list, its items' names are the node's output ports. */
const PORT_LIST = 'outputs';

export function isPortList(path: SettingPath): boolean {
  return path.length === 1 && path[0] === PORT_LIST;
}

export function declaredPorts(node: JobNode): string[] {
  return itemsOf(node[PORT_LIST]).map((output) => textAt(output, ['name']) ?? '');
}

/** `undefined` removes the setting. Links stay on an output that is renamed or moved, and go with one that goes. */
export function setSetting(job: Job, name: string, path: SettingPath, value: unknown): Job {
  const node = job.nodes[name];
  const settings = withValueAt(node, path, value);
  if (node === undefined || !isRecord(settings)) return job;
  const changed = { ...settings, component: node.component };
  const edited = { ...job, nodes: { ...job.nodes, [name]: changed } };
  if (path[0] !== PORT_LIST) return edited;

  const [before, after] = [declaredPorts(node), declaredPorts(changed)];
  const links = Object.entries(job.links ?? {}).flatMap(([linkName, link]): [string, JobLink][] => {
    const from = parseEndpoint(link.from).node === name ? followPort(link.from, before, after) : link.from;
    return from === undefined ? [] : [[linkName, { ...link, from }]];
  });
  return withSection(edited, 'links', Object.fromEntries(links));
}

function followPort(from: string, before: readonly string[], after: readonly string[]): string | undefined {
  const { node, port: written } = parseEndpoint(from);
  const port = written ?? before[0];
  if (port === undefined || !before.includes(port)) return from;
  const renamed = before.length === after.length ? after[before.indexOf(port)] : undefined;
  const now = after.includes(port) ? port : renamed;
  if (now === undefined) return undefined;
  return written === undefined && now === after[0] ? node : `${node}.${now}`;
}

/** Only a date or a time has a `format`, so any other type drops it. */
export function withColumnType(column: unknown, type: string): unknown {
  const retyped = withValueAt(column, ['type'], type);
  return ['date', 'time', 'timestamp'].includes(type) ? retyped : withValueAt(retyped, ['format'], undefined);
}
