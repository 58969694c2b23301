// Where things go on the canvas. Talend's icons are a fifth as wide as our nodes, so its arrangement is kept, and not its places.

import { parseEndpoint, type Job, type Note } from '../../../model/job.ts';
import type { Conversion } from '../conversion.ts';
import { nodeNamed, type TalendNote } from '../item/process.ts';
import { maskOf } from '../original/masking.ts';
import { subjobsOf } from '../subjobs.ts';
import { arranged, padded, type Block, type Coordinates } from './blocks.ts';
import { subjobBlock, type Edge } from './subjob-grid.ts';

export function layOut(conversion: Conversion): Pick<Job, 'layout' | 'notes'> {
  const { source, draft } = conversion;
  const mask = maskOf(source);
  const notes = source.notes.filter(({ text }) => text.trim() !== '');
  const texts = notes.map(({ text }) => mask(text.replace(/\r\n?/g, '\n').trim()));
  const noteBlocks = notes.map((note, at) => noteBlock(note, texts[at] ?? '', `note ${at}`));
  const { places } = arranged([...noteBlocks, ...nodeBlocks(conversion)]);
  const placeOf = (name: string): [number, number] => [...(places.get(name) ?? [0, 0])];
  const drawn = noteBlocks.map(({ width, height }, at): Note => ({
    text: texts[at] ?? '',
    at: placeOf(`note ${at}`),
    size: [width, height],
  }));
  return {
    layout: Object.fromEntries([...draft.nodes.keys()].map((name) => [name, placeOf(name)])),
    ...(drawn.length > 0 && { notes: drawn }),
  };
}

const NOTE = { letterWidth: 7.5, lineHeight: 19, padding: 24, leastWidth: 176, mostWidth: 620 };

/** In Talend a note often lies behind nodes, so only its corner counts. */
function noteBlock({ at }: TalendNote, text: string, key: string): Block {
  const widths = text.split('\n').map((line) => Math.ceil(line.length * NOTE.letterWidth));
  const widest = widths.reduce((most, width) => Math.max(most, width + NOTE.padding), NOTE.leastWidth);
  const width = Math.min(NOTE.mostWidth, widest);
  const lines = widths.reduce((sum, line) => sum + Math.max(1, Math.ceil(line / (width - NOTE.padding))), 0);
  return { was: [at, at], width, height: lines * NOTE.lineHeight + NOTE.padding, places: new Map([[key, [0, 0]]]) };
}

/** A block for each subjob, and one for each body with all that is in it, since both are framed. */
function nodeBlocks(conversion: Conversion): Block[] {
  const { draft } = conversion;
  const edges = [...draft.links].map(([name, { from = '', to = '' }]): Edge => [nodeOf(from), nodeOf(to), name]);
  const origins = originsOf(conversion);
  const subjobs = subjobsOf(draft).map(({ nodes }) => [...nodes.keys()]);
  const left = new Set(subjobs);
  const startedBy = (names: readonly string[], isBody: boolean) =>
    draft.triggers
      .filter(({ from, on }) => names.includes(from) && (on === 'body') === isBody)
      .flatMap(({ to }) => subjobs.filter((subjob) => subjob.includes(to)));

  function blocksFrom(subjob: string[]): Block[] {
    if (!left.delete(subjob)) return [];
    const body = startedBy(subjob, true).flatMap(blocksFrom);
    return [
      padded(subjobBlock(subjob, edges, origins, draft)),
      ...(body.length > 0 ? [padded(arranged(body))] : []),
      ...startedBy(subjob, false).flatMap(blocksFrom),
    ];
  }
  const isStarted = (subjob: string[]) => draft.triggers.some(({ to }) => subjob.includes(to));
  return [...subjobs.filter((subjob) => !isStarted(subjob)), ...subjobs].flatMap(blocksFrom);
}

const nodeOf = (endpoint: string) => parseEndpoint(endpoint).node;

/** Where each node's original stood. One that has none goes with the node before it, and a transaction with its body. */
function originsOf({ source, draft }: Conversion): Map<string, Coordinates> {
  const placeOf = (name: string): Coordinates | undefined => {
    const { node, origin = '' } = draft.nodes.get(name) ?? {};
    const body = draft.triggers.find(({ from, on }) => from === name && on === 'body');
    return node?.component === 'transaction' && body ? placeOf(body.to) : nodeNamed(source, origin)?.at;
  };
  const known = [...draft.nodes.keys()].map((name) => ({ name, at: placeOf(name) }));
  let last = known.find(({ at }) => at)?.at ?? ([0, 0] as const);
  return new Map(known.map(({ name, at }) => [name, (last = at ?? last)]));
}
