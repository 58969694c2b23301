// Gives Talend's connections, commits and rollbacks their meaning, once the triggers are drawn.

import { isStandIn } from '../../control/stand-ins.ts';
import type { Conversion } from '../../conversion.ts';
import { addNode, nodesOf, type Draft } from '../../draft.ts';
import { nodeNamed, type TalendNode } from '../../item/process.ts';
import { readsMember } from '../../names.ts';
import { hasComponent, phaseOf, subjobsOf } from '../../subjobs.ts';
import { Unconvertible } from '../../unconvertible.ts';
import { Commits, commitsAtOnce } from './commits.ts';
import { enclose, type Stretch } from './enclose.ts';
import { commitsByItself, connectionNodeOf, isEnding, roleOf } from './kinds.ts';

export function groupTransactions(conversion: Conversion): void {
  const { source, draft } = conversion;
  const connections = source.nodes.filter((node) => roleOf(node) === 'Connection' && !commitsByItself(node));
  const subjobs = connections.length > 0 ? subjobsOf(draft) : [];
  const stretches: [TalendNode, Stretch][] = [];
  for (const connection of connections) {
    orRefuse(conversion, connection, () => {
      const commits = new Commits(conversion, connection, subjobs);
      for (const text of commits.notes) draft.remarks.push({ kind: 'note', origin: connection.name, text });
      for (const stretch of commits.stretches) stretches.push([connection, stretch]);
    });
  }
  const isBefore = (name = '') => subjobs.some((one) => one.name === name && phaseOf(one) === 'before');
  if (stretches.some(([, { first, last }]) => isBefore(first) && !isBefore(last))) openMainPartEarly(draft);
  // One that ends earlier may come to lie inside a later one.
  const endOf = ({ last }: Stretch) =>
    last === undefined ? subjobs.length : subjobs.findIndex(({ name }) => name === last);
  stretches.sort(([, a], [, b]) => endOf(a) - endOf(b));
  for (const [connection, stretch] of stretches) orRefuse(conversion, connection, () => draw(conversion, stretch));
  removeIdleEndings(conversion);
}

/** A transaction cannot span two phases. But what runs before the job can as well be the start of its main part. */
function openMainPartEarly(draft: Draft): void {
  for (const [name, { node }] of draft.nodes) {
    if (node.component !== 'before-job' || draft.triggers.some(({ from, on }) => from === name && on !== 'ok'))
      continue;
    draft.nodes.delete(name);
    draft.triggers = draft.triggers.filter(({ from }) => from !== name);
  }
}

function orRefuse({ draft }: Conversion, { name: origin }: TalendNode, work: () => void): void {
  try {
    work();
  } catch (error) {
    if (!(error instanceof Unconvertible)) throw error;
    const node = { component: 'placeholder', todo: error.message };
    const standIn = nodesOf(draft, origin).find((name) => isStandIn(draft.nodes.get(name)?.node ?? node));
    if (standIn === undefined) addNode(draft, origin, node, origin);
    else draft.nodes.set(standIn, { node, origin });
    draft.remarks.push({ kind: 'todo', origin, text: error.message });
  }
}

function draw(conversion: Conversion, stretch: Stretch): void {
  const { source, draft } = conversion;
  const body = enclose(draft, stretch);
  const nodes = body.flatMap((subjob) => [...subjob.nodes.values()]);
  const definer = nodes.find((node) => commitsAtOnce(conversion, node));
  if (definer)
    throw new Unconvertible(
      `\`${definer.origin}\` commits at once, so it cannot run in the transaction. Move it before that.`,
    );

  const note = (text: string) => draft.remarks.push({ kind: 'note', origin: stretch.origin, text });
  const connectionOf = (origin: string) => {
    const node = nodeNamed(source, origin);
    return node && connectionNodeOf(source, node);
  };
  const isApart = ({ node, origin }: (typeof nodes)[number]) =>
    /^(write-db|run-sql)$/.test(node.component) && connectionOf(origin) !== connectionOf(stretch.origin);
  const other = nodes.find(isApart);
  if (other) note(`What \`${other.origin}\` writes is in the transaction too, so a failure there now undoes it.`);
  if (body.some((subjob) => hasComponent(subjob, /^file-operation$/)))
    note('In the transaction, files are moved and deleted only at its commit.');
}

/** A rollback is what a failure does anyway. Without those that start nothing, their triggers can go too. */
function removeIdleEndings({ source, draft }: Conversion): void {
  for (const [name, { node, origin }] of [...draft.nodes].reverse()) {
    const isIdle = isStandIn(node) && isEnding(nodeNamed(source, origin));
    const isNeeded = draft.triggers.some(({ from, on, to }) => from === name || (to === name && on === 'body'));
    if (
      !isIdle ||
      isNeeded ||
      draft.nodes.size === 1 ||
      readsMember([[...draft.nodes.values()], draft.triggers], 'errors', name)
    )
      continue;
    draft.nodes.delete(name);
    draft.triggers = draft.triggers.filter(({ to }) => to !== name);
  }
}
