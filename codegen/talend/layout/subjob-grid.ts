// The nodes of one subjob on a grid. Rows are Talend's. Columns follow the links, since ports are on the left and right.

import { COMPONENTS } from '../../../components-lib/index.ts';
import { settingsOf, type JobNode } from '../../../model/job.ts';
import type { Draft } from '../draft.ts';
import { boxAround, ICON_SIZE, type Block, type Coordinates } from './blocks.ts';

export type Edge = readonly [from: string, to: string, label: string];

interface Cell {
  readonly name: string;
  readonly was: Coordinates;
  readonly height: number;
  readonly next: Cell[];
  column: number;
}

/** As the canvas draws them. */
const NODE = { width: 176, header: 52, port: 20, belowPorts: 6 };
/** Between columns there is room for a link's label. */
const COLUMN_GAP = { least: 114, perLetter: 6.6, besideLetters: 56 };
const ROW_GAP = 44;

export function subjobBlock(
  names: readonly string[],
  edges: readonly Edge[],
  origins: ReadonlyMap<string, Coordinates>,
  { nodes, triggers }: Draft,
): Block {
  const cells = names.map((name): Cell => {
    return { name, was: origins.get(name) ?? [0, 0], height: heightOf(nodes.get(name)?.node), next: [], column: 0 };
  });
  const byName = new Map(cells.map((cell) => [cell.name, cell]));
  for (const [from, to] of edges) byName.get(from)?.next.push(...[byName.get(to) ?? []].flat());
  assignColumns(cells);
  clearWayOfTriggers(cells, triggers);
  const lefts = columnLefts(byName, edges);

  const places = new Map<string, Coordinates>();
  let top = 0;
  for (const lane of rowsOf(cells).flatMap(lanesOf)) {
    for (const { name, column } of lane) places.set(name, [lefts[column] ?? 0, top]);
    top += Math.max(...lane.map(({ height }) => height)) + ROW_GAP;
  }
  const width = Math.max(...lefts) + NODE.width;
  return { was: boxAround(cells.map(({ was }) => was)), width, height: top - ROW_GAP, places };
}

function heightOf(node: JobNode | undefined): number {
  const component = COMPONENTS.find(({ outline }) => outline.name === node?.component);
  const sides = node && component ? [component.outline.inputs, component.outputsOf(settingsOf(node))] : [];
  const rows = Math.max(0, ...sides.map((ports) => ports.length));
  const hasLabels = rows > 1 || sides.flat().some(({ role }) => role !== 'main');
  return NODE.header + (hasLabels ? rows * NODE.port + NODE.belowPorts : 0);
}

/** Each node comes after all that feed it, and a short branch moves up to the node that it feeds. */
function assignColumns(cells: readonly Cell[]): void {
  const seen = new Set<Cell>();
  const lastFirst: Cell[] = [];
  const visit = (cell: Cell) => {
    if (seen.has(cell)) return;
    seen.add(cell);
    cell.next.forEach(visit);
    lastFirst.push(cell);
  };
  cells.forEach(visit);
  for (const { column, next } of lastFirst.toReversed())
    for (const cell of next) cell.column = Math.max(cell.column, column + 1);
  for (const cell of lastFirst)
    if (cell.next.length > 0)
      cell.column = Math.max(cell.column, Math.min(...cell.next.map(({ column }) => column)) - 1);
}

/** A trigger runs straight down, so a start with a lookup in its way gets a column of its own. */
function clearWayOfTriggers(cells: readonly Cell[], triggers: Draft['triggers']): void {
  const starts = cells.filter(({ column }) => column === 0);
  const isBlocked = ({ name, was: [, y] }: Cell) =>
    (triggers.some(({ from }) => from === name) && starts.some(({ was }) => was[1] > y)) ||
    (triggers.some(({ to }) => to === name) && starts.some(({ was }) => was[1] < y));
  const blocked = starts.find(isBlocked);
  if (blocked) for (const cell of cells) if (cell !== blocked) cell.column += 1;
}

function columnLefts(cells: ReadonlyMap<string, Cell>, edges: readonly Edge[]): number[] {
  const { least, perLetter, besideLetters } = COLUMN_GAP;
  const last = Math.max(...[...cells.values()].map(({ column }) => column));
  const lefts = [0];
  for (let column = 0; column < last; column += 1) {
    const across = edges.filter(
      ([from, to]) => cells.get(from)?.column === column && cells.get(to)?.column === column + 1,
    );
    const gap = Math.max(least, ...across.map(([, , label]) => Math.ceil(label.length * perLetter) + besideLetters));
    lefts.push((lefts[column] ?? 0) + NODE.width + gap);
  }
  return lefts;
}

/** Icons that are not quite level are one row. */
function rowsOf(cells: readonly Cell[]): Cell[][] {
  const rows: { top: number; cells: Cell[] }[] = [];
  for (const cell of cells.toSorted((a, b) => a.was[1] - b.was[1])) {
    if (cell.was[1] > (rows.at(-1)?.top ?? -Infinity) + ICON_SIZE) rows.push({ top: cell.was[1], cells: [] });
    rows.at(-1)?.cells.push(cell);
  }
  return rows.map((row) => row.cells);
}

/** The longest chain of a row stays on one line, and what branches off goes below it. */
function lanesOf(row: readonly Cell[]): Cell[][] {
  const lanes: Cell[][][] = [];
  const left = new Set(row);
  const span = (chain: readonly Cell[]) => [chain[0]?.column ?? 0, chain.at(-1)?.column ?? 0] as const;
  while (left.size > 0) {
    const chain = longestChain(left);
    for (const cell of chain) left.delete(cell);
    const [start, end] = span(chain);
    const free = lanes.find((lane) => lane.map(span).every(([from, to]) => to < start || from > end));
    if (free) free.push(chain);
    else lanes.push([chain]);
  }
  return lanes.map((lane) => lane.flat());
}

function longestChain(cells: ReadonlySet<Cell>): Cell[] {
  const chains = new Map<Cell, Cell[]>();
  const longest = (among: Iterable<Cell>) =>
    [...among]
      .map((cell) => chains.get(cell) ?? [])
      .reduce((best, chain) => (chain.length > best.length ? chain : best), []);
  for (const cell of [...cells].sort((a, b) => b.column - a.column)) chains.set(cell, [cell, ...longest(cell.next)]);
  return longest(cells);
}
