// Copying and pasting. What is copied is itself a job, so it is checked like one and a whole job file can be pasted.

import { FORMAT_VERSION, parseEndpoint, type Job, type Note } from '../job.ts';
import type { ComponentOutline } from '../outline.ts';
import { mapEntries } from './entries.ts';
import { componentOf, linkListsOf } from './link-lists.ts';
import { freeName } from './names.ts';
import { moveNodes, renameNode, type Point } from './nodes.ts';
import { addNotes } from './notes.ts';
import { withSection } from './sections.ts';
import { itemsOf, textAt } from './setting-values.ts';
import { usedVariables } from './used-variables.ts';

type Components = readonly ComponentOutline[];

export interface Parts {
  readonly nodes: readonly string[];
  /** Indexes into the job's `notes`. */
  readonly notes: readonly number[];
}

/** The parts, with the links and triggers among them. With `inputs`, also the links that come from other nodes. */
export function fragmentOf(job: Job, components: Components, { nodes, notes }: Parts, { inputs = false } = {}): Job {
  const isIn = (end: string) => nodes.includes(parseEndpoint(end).node);
  const variables = usedVariables(job, components, nodes);
  const isUsed = (_: unknown, name: string) => variables.includes(name);
  const environments = mapEntries(job.environments ?? {}, (values) => where(values, isUsed));
  return {
    millrace: FORMAT_VERSION,
    context: unlessEmpty(where(job.context, isUsed)),
    environments: unlessEmpty(where(environments, (values) => unlessEmpty(values) !== undefined)),
    nodes: where(job.nodes, (_, name) => isIn(name)),
    links: unlessEmpty(where(job.links, ({ from, to }) => isIn(to) && (inputs || isIn(from)))),
    triggers: unlessEmpty(job.triggers?.filter(({ from, to }) => isIn(from) && isIn(to))),
    layout: unlessEmpty(where(job.layout, (_, name) => isIn(name))),
    notes: unlessEmpty(job.notes?.filter((_, at) => notes.includes(at))),
  };
}

/** New names for the fragment's links whose own the job has. They must be given before it is pasted. */
export function linkRenames(job: Job, components: Components, fragment: Job): Map<string, string> {
  const own = Object.keys(fragment.links ?? {});
  return renamesOf(own, Object.keys(job.links ?? {}), listedLinks(fragment, components));
}

/** A variable that the job has keeps its values there. Nodes whose names are taken get new ones. */
export function pasteFragment(job: Job, fragment: Job, offset: Point): { job: Job } & Parts {
  const renames = renamesOf(Object.keys(fragment.nodes), Object.keys(job.nodes));
  const named = [...renames].reduce((edited, [from, to]) => renameNode(edited, from, to), fragment);
  const shifted = ([x, y]: readonly [number, number]) => ({ x: Math.round(x + offset.x), y: Math.round(y + offset.y) });
  const shiftedNote = (note: Note): Note => ({ ...note, at: [shifted(note.at).x, shifted(note.at).y] });

  const joined = withVariables({ ...job, nodes: { ...job.nodes, ...named.nodes } }, named);
  const linked = withSection(joined, 'links', { ...job.links, ...named.links });
  const triggered = withSection(linked, 'triggers', [...(job.triggers ?? []), ...(named.triggers ?? [])]);
  const placed = moveNodes(triggered, mapEntries(named.layout ?? {}, shifted));
  const noted = addNotes(placed, named.notes?.map(shiftedNote) ?? []);
  return { job: noted.job, nodes: Object.keys(named.nodes), notes: noted.indexes };
}

function withVariables(job: Job, fragment: Job): Job {
  const isNew = (_: unknown, name: string) => !Object.hasOwn(job.context ?? {}, name);
  const environments = new Map(Object.entries(job.environments ?? {}));
  for (const [name, values] of Object.entries(fragment.environments ?? {})) {
    const added = unlessEmpty(where(values, isNew));
    if (added) environments.set(name, { ...environments.get(name), ...added });
  }
  const declared = withSection(job, 'context', { ...job.context, ...where(fragment.context, isNew) });
  return environments.size === 0 ? declared : withSection(declared, 'environments', Object.fromEntries(environments));
}

/** A map that was copied without a lookup's link still names it, and no other link may take its part. */
function listedLinks(job: Job, components: Components): string[] {
  return Object.entries(job.nodes).flatMap(([name, node]) =>
    linkListsOf(componentOf(job, components, name)).flatMap(({ setting, key }) =>
      itemsOf(node[setting]).flatMap((item) => textAt(item, [key]) ?? []),
    ),
  );
}

/** A copy of `sort2` is `sort3`. */
function renamesOf(own: readonly string[], taken: readonly string[], reserved: readonly string[] = []) {
  const used = [...taken, ...own, ...reserved];
  const renames = new Map<string, string>();
  for (const name of own.filter((other) => taken.includes(other))) {
    const stem = name.replace(/(?<=\D)\d{1,2}$/, '');
    const free = freeName(stem, [stem, ...used]);
    used.push(free);
    renames.set(name, free);
  }
  return renames;
}

function where<Value>(entries: Record<string, Value> | undefined, keeps: (value: Value, name: string) => boolean) {
  return Object.fromEntries(Object.entries(entries ?? {}).filter(([name, value]) => keeps(value, name)));
}

function unlessEmpty<Section extends object>(section: Section | undefined): Section | undefined {
  return section && Object.keys(section).length > 0 ? section : undefined;
}
