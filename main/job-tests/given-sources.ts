// Which sources a test replaces, with which rows, and which it keeps.

import { namesOf } from '../../model/column-types.ts';
import type { SettingPath } from '../../model/diagnostic.ts';
import { isRecord } from '../../model/edits/setting-values.ts';
import type { Circumstances, Fault } from '../../model/job-tests/test-file.ts';
import { readRows, type Table } from '../../model/job-tests/written-rows.ts';
import { parseEndpoint } from '../../model/job.ts';
import { suggest } from '../../model/suggest.ts';
import type { Source, SourcePort, TestedJob } from './tested-job.ts';

/** The file's circumstances or a test's, and where they stand. */
export interface Layer {
  readonly said: Circumstances;
  readonly place: SettingPath;
}

export interface GivenRows extends Table {
  readonly port: string;
  /** They are for a reader of just this path. */
  readonly path?: string;
}

export interface Sources {
  readonly given: ReadonlyMap<Source, readonly GivenRows[]>;
  readonly kept: readonly Source[];
}

/** A later layer overrules an earlier one, port by port. */
export function readSources(tested: TestedJob, layers: readonly Layer[], fault: Fault): Sources {
  const given = new Map<SourcePort, GivenRows[]>();
  const kept = new Set<Source>();
  /** Those that the test speaks of, even if wrongly. */
  const named = new Set<Source>();
  for (const { said, place } of layers) {
    const keptHere = (said.keep ?? []).flatMap(
      (node, at) => findSource(tested, node, [...place, 'keep', at], fault) ?? [],
    );
    for (const source of keptHere) {
      kept.add(source);
      for (const port of source.ports) given.delete(port);
    }
    const givenHere = new Set<SourcePort>();
    for (const [end, written] of Object.entries(said.given ?? {})) {
      const at = [...place, 'given', end];
      const { node, port: portName } = parseEndpoint(end);
      const source = findSource(tested, node, at, fault);
      if (source) named.add(source);
      const port = source && findPort(source, portName, at, fault);
      if (source === undefined || port === undefined) continue;
      if (keptHere.includes(source)) fault(at, `\`${node}\` is both given rows and kept. Choose one.`);
      if (givenHere.has(port)) fault(at, `\`${node}.${port.name}\` is given rows twice.`);
      givenHere.add(port);
      kept.delete(source);
      given.set(port, readGiven(written, source, port, at, fault));
    }
  }

  const sources = [...tested.sources.values()];
  for (const source of sources.filter((one) => one.isOutside && !kept.has(one) && !named.has(one))) {
    const advice = source.ports.length > 0 ? 'Give it rows in "given", or' : 'It cannot be given rows, so';
    const message = `\`${source.node}\` would read real data. ${advice} list it in "keep" to allow that.`;
    fault(layers.at(-1)?.place ?? [], message);
  }
  const replaced = sources.filter(({ ports }) => ports.some((port) => given.has(port)));
  return {
    given: new Map(replaced.map((source) => [source, source.ports.flatMap((port) => given.get(port) ?? [])])),
    kept: [...kept],
  };
}

function findSource({ job, sources }: TestedJob, node: string, place: SettingPath, fault: Fault): Source | undefined {
  const cause = Object.hasOwn(job.nodes, node) ? `\`${node}\` is no source.` : `The job has no node \`${node}\`.`;
  if (!sources.has(node)) fault(place, cause + suggest(node, [...sources.keys()]));
  return sources.get(node);
}

function findPort({ node, ports }: Source, name: string | undefined, place: SettingPath, fault: Fault) {
  const port = ports.find((candidate) => name === undefined || candidate.name === name);
  if (ports.length === 0) fault(place, `\`${node}\` cannot be given rows. List it in "keep" to let it read real data.`);
  else if (port === undefined)
    fault(place, `\`${node}\` has no port \`${name ?? ''}\`.${suggest(name ?? '', namesOf(ports))}`);
  else if (port.isReject && port.links.length === 0)
    fault(
      place,
      `\`${node}.${port.name}\` has no link, so a bad record would fail the job. Link it, or give it no rows.`,
    );
  return port;
}

function readGiven(written: unknown, source: Source, port: SourcePort, place: SettingPath, fault: Fault): GivenRows[] {
  const owner = source.lookup
    ? `the table of \`${source.node}\``
    : `\`${source.node}${port === source.ports[0] ? '' : `.${port.name}`}\``;
  const rowsAt = (rows: unknown, at: SettingPath) => ({
    port: port.name,
    ...readRows(rows, { place: at, owner, columns: port.columns }, fault),
  });
  if (source.path === undefined || !isRecord(written)) return [rowsAt(written, place)];
  const paths = Object.entries(written);
  if (paths.length === 0 || !paths.every(([, rows]) => Array.isArray(rows))) {
    fault(place, `The rows of ${owner} must be a list, or an object with a list for each path that it reads.`);
    return [];
  }
  return paths.map(([path, rows]) => ({ path, ...rowsAt(rows, [...place, path]) }));
}
