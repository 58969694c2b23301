// Linking by keyboard: a list of the ends that a link or a trigger could have.

import { componentOf } from '../../model/edits/link-lists.ts';
import type { Port } from '../../model/edits/links.ts';
import { matching, offerChoices, type Choice } from '../commands/choosing.ts';
import { ComponentIcon } from '../controls/component-icon.tsx';
import { popupPlace } from './adding.tsx';
import { canConnect, connect, type Ends } from './connecting.ts';
import { drawn, type Drawn } from './drawn.ts';
import { selectedIds, TRIGGER_HANDLE } from './element-ids.ts';
import { showSelection } from './selecting.ts';
import { isTrigger } from './wires.ts';

/** From any output of the selected node, and first into it if it has no main one. For a link or a trigger, its other possible ends. */
export function offerLinks(): void {
  const now = drawn();
  if (now === undefined) return;
  const [node] = now.selection.nodes;
  if (node === undefined) {
    offerNewEnds(now);
    return;
  }
  const isOwn = (port: Port) => port.node === node;
  const [outputs, inputs] = [portsOf(now, 'outputs'), portsOf(now, 'inputs')];
  const leaving = outputs.filter(isOwn).flatMap((from) => inputs.map((to) => ({ from, to, shown: to })));
  const entering = inputs.filter(isOwn).flatMap((to) => outputs.map((from) => ({ from, to, shown: from })));
  const pairs = now.shapes[node]?.outputs.some(({ role }) => role === 'main') ? leaving : [...entering, ...leaving];
  offer(now, `Link ${node}`, 'No port is free to take this link.', pairs);
}

export function offerTriggers(): void {
  const now = drawn();
  const node = now?.selection.nodes[0];
  if (now === undefined || node === undefined) return;
  const pairs = triggerPorts(now).map((to) => ({ from: { node, port: TRIGGER_HANDLE }, to, shown: to }));
  offer(now, `Start after ${node}`, 'There is no other subjob to start.', pairs);
}

function offerNewEnds(now: Drawn): void {
  const wire = now.wires.find(({ id }) => id === selectedIds(now.selection).edges[0]);
  if (wire === undefined) return;
  const others = (side: 'inputs' | 'outputs', end: Port) =>
    (isTrigger(wire.role) ? triggerPorts(now) : portsOf(now, side)).filter(
      ({ node, port }) => node !== end.node || port !== end.port,
    );
  const pairs = [
    ...others('inputs', wire.to).map((to) => ({ from: wire.from, to, shown: to })),
    ...others('outputs', wire.from).map((from) => ({ from, to: wire.to, shown: from })),
  ];
  offer(now, `Reconnect ${wire.label}`, 'No other port is free.', pairs, wire.id);
}

function offer(now: Drawn, label: string, nothingFound: string, pairs: (Ends & { shown: Port })[], moved?: string) {
  const wordsFor = ({ node, port }: Port, side: 'inputs' | 'outputs') => {
    const [first, second] = now.shapes[node]?.[side] ?? [];
    const isPlain = second === undefined && first?.role !== 'reject';
    return port === TRIGGER_HANDLE || isPlain ? node : `${node}.${port}`;
  };
  const choices = pairs
    .filter((ends) => canConnect(ends, moved))
    .map(({ from, to, shown }): Choice => ({
      title: `${wordsFor(from, 'outputs')} → ${wordsFor(to, 'inputs')}`,
      icon: <ComponentIcon component={componentOf(now.job, now.components, shown.node)} />,
      aliases: [shown.node, `${shown.node}.${shown.port}`],
      choose() {
        connect({ from, to }, moved);
        showSelection();
      },
    }));
  offerChoices({
    label,
    nothingFound,
    placeholder: `${label}…`,
    at: popupPlace(now),
    choicesFor: (query) => matching(choices, query),
  });
}

function portsOf({ shapes }: Drawn, side: 'inputs' | 'outputs'): Port[] {
  return Object.entries(shapes).flatMap(([node, shape]) => shape[side].map(({ name }) => ({ node, port: name })));
}

function triggerPorts({ shapes }: Drawn): Port[] {
  return Object.keys(shapes).map((node) => ({ node, port: TRIGGER_HANDLE }));
}
