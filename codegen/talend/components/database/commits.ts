// Follows one Talend connection through a job, to find which subjobs each commit takes together.

import { mayCommit } from '../../../../model/values/sql-script.ts';
import { splitScript } from '../../../../model/values/sql-statements.ts';
import { isStandIn } from '../../control/stand-ins.ts';
import type { Conversion } from '../../conversion.ts';
import type { DraftNode } from '../../draft.ts';
import { carriesRows, nodeNamed, targetsOf, type TalendNode } from '../../item/process.ts';
import { reachedFrom } from '../../reach.ts';
import { guardsOf, hasComponent, withAncestors, ownersOf, phaseOf, type Subjob } from '../../subjobs.ts';
import { Unconvertible } from '../../unconvertible.ts';
import type { Stretch } from './enclose.ts';
import { connectionNameOf, endsTransaction, roleOf, vendorOf, VENDORS, writesInBatches } from './kinds.ts';
import { leavesWrites, sharedNameOf } from './shared-connections.ts';
import { mayName } from './sql-names.ts';

interface Write extends DraftNode {
  readonly subjob: Subjob;
}

/** Conditions that only ask whether the job has failed. */
const HAS_SUCCEEDED = /^(?:(?:!run\.failed|errors\.\w+ === null)(?: && |$))+$/;
const HAS_FAILED = /^(?:(?:run\.failed|errors\.\w+ !== null)(?: \|\| |$))+$/;

export class Commits {
  readonly stretches: Stretch[] = [];
  readonly notes = new Set<string>();
  readonly #conversion: Conversion;
  readonly #connection: TalendNode;
  readonly #subjobs: readonly Subjob[];
  #pending: Write[] = [];
  /** A failure then keeps what was written before it. */
  #commitsOnError = false;
  /** The loops in each pass of which something is committed. */
  readonly #committing = new Set<Subjob>();

  /** Throws `Unconvertible` if rows that are written might not be committed. */
  constructor(conversion: Conversion, connection: TalendNode, subjobs: readonly Subjob[]) {
    this.#conversion = conversion;
    this.#connection = connection;
    this.#subjobs = subjobs;
    for (const subjob of subjobs) this.#visit(subjob);
    const [lost] = this.#pending;
    if (lost === undefined) return;
    if (sharedNameOf(connection) === undefined || subjobs.some((subjob) => this.#ending(subjob, 'Commit')))
      throw new Unconvertible(
        `No commit is sure to follow \`${lost.origin}\`, so Talend may drop what that writes. Here every subjob commits: remove this node if that is meant.`,
      );
    this.notes.add(
      'It leaves the commit to the job that calls this one. Here its subjobs commit, or join the caller’s transaction.',
    );
  }

  #visit(subjob: Subjob): void {
    const nodes = [...subjob.nodes.values()];
    for (const node of nodes) this.#refusePeeking(node);
    const definer = nodes.find((node) => this.#uses(node) && commitsAtOnce(this.#conversion, node));
    const before = this.#subjobs[this.#subjobs.indexOf(subjob) - 1];
    if (definer) this.#commit(subjob, definer.origin, before);
    else this.#pending.push(...nodes.filter((node) => this.#writes(node)).map((node) => ({ ...node, subjob })));

    const commit = this.#ending(subjob, 'Commit');
    if (commit) this.#commit(subjob, commit.name, subjob);
    const ending = this.#ending(subjob, 'Rollback') ?? this.#ending(subjob, 'Close');
    const [lost] = this.#pending;
    if (
      ending &&
      lost &&
      !this.#followsFailure(subjob) &&
      (roleOf(ending) === 'Rollback' || sharedNameOf(this.#connection) === undefined)
    )
      throw new Unconvertible(
        `\`${ending.name}\` may drop what \`${lost.origin}\` wrote, although nothing has failed. Here every subjob commits, unless a transaction round it fails.`,
      );
  }

  #commit(at: Subjob, origin: string, last: Subjob | undefined): void {
    const guards = guardsOf(at).filter(({ trigger }) => !HAS_SUCCEEDED.test(trigger.condition ?? ''));
    const isSure = ({ subjob, origin: writer }: Write) =>
      guards.every((guard) => guardsOf(subjob).includes(guard)) && !(subjob === at && this.#batches(writer));
    const taken = this.#pending.filter(isSure);
    if (taken.length < this.#pending.length && this.#followsFailure(at)) this.#commitsOnError = true;
    this.#pending = this.#pending.filter((write) => !taken.includes(write));

    const [first] = taken;
    const isInPasses = taken.some(({ subjob }) =>
      ownersOf(subjob).some((loop) => this.#committing.has(loop) && !ownersOf(at).includes(loop)),
    );
    for (const loop of ownersOf(at)) this.#committing.add(loop);
    if (first === undefined || last === undefined) return;
    const isLate = phaseOf(at) === 'after' && phaseOf(first.subjob) !== 'after';
    if (first.subjob === at || isInPasses || this.#commitsOnError || (isLate && !this.#undoesFailures(at)))
      this.notes.add('A subjob that fails leaves nothing here. Talend committed the rows that it had written by then.');
    else this.stretches.push({ first: first.subjob.name, last: isLate ? undefined : last.name, origin });
  }

  /** The last batch goes out after the last row has passed a commit on the flow. */
  #batches(origin: string): boolean {
    const { source } = this.#conversion;
    const writer = nodeNamed(source, origin);
    return writer !== undefined && writesInBatches(source, writer);
  }

  /** Whether a failure keeps a commit after the job from taking effect. */
  #undoesFailures(commit: Subjob): boolean {
    const exits = this.#conversion.source.nodes.some(({ parameters }) => parameters.get('EXIT_JVM')?.value === 'true');
    const earlier = this.#subjobs.slice(0, this.#subjobs.indexOf(commit));
    return (
      exits ||
      guardsOf(commit).length > 0 ||
      earlier.some((one) => this.#ending(one, 'Rollback') ?? this.#ending(one, 'Close'))
    );
  }

  #followsFailure(subjob: Subjob): boolean {
    const guards = guardsOf(subjob);
    const isFailure = guards.some(
      ({ trigger, from }) =>
        trigger.on === 'error' || HAS_FAILED.test(trigger.condition ?? '') || hasComponent(from, /^run-messages$/),
    );
    const dies = this.#subjobs.some(
      (one) =>
        hasComponent(one, /^die$/) && withAncestors(one).includes(subjob) && guardsOf(one).length === guards.length,
    );
    return isFailure || dies;
  }

  /** The Talend node of that role which stands for the subjob, or takes a flow of it. */
  #ending({ nodes }: Subjob, role: 'Commit' | 'Rollback' | 'Close'): TalendNode | undefined {
    const { source } = this.#conversion;
    // What a Talend node needs beforehand, such as a table, has a subjob of its own and a longer name.
    const own = [...nodes].flatMap(([name, { origin, node }]) => (name === origin || isStandIn(node) ? [origin] : []));
    const flows = source.connections.filter(carriesRows);
    const reached = reachedFrom(own, (name) =>
      targetsOf(flows, name).filter((next) => endsTransaction(nodeNamed(source, next))),
    );
    return source.nodes.find(
      (node) =>
        reached.includes(node.name) && roleOf(node) === role && connectionNameOf(node) === this.#connection.name,
    );
  }

  #uses({ origin }: DraftNode): boolean {
    const node = nodeNamed(this.#conversion.source, origin);
    return node !== undefined && connectionNameOf(node) === this.#connection.name;
  }

  #writes(drafted: DraftNode): boolean {
    const { source, project } = this.#conversion;
    const { component, sql } = drafted.node;
    const call = component === 'run-job' && nodeNamed(source, drafted.origin);
    if (call) return leavesWrites(project, call, this.#connection);
    return this.#uses(drafted) && (component === 'write-db' || typeof sql === 'string');
  }

  /** Another connection does not see what is not committed yet, and here all to one database are the same. */
  #refusePeeking(reader: DraftNode): void {
    const { query, connection, url } = reader.node;
    if (typeof query !== 'string' || this.#uses(reader)) return;
    const isNamed = (name: unknown) => typeof name === 'string' && mayName(query, name);
    const seen = this.#pending.find(
      ({ node, subjob }) =>
        ![...subjob.nodes.values()].includes(reader) &&
        node.connection === connection &&
        node.url === url &&
        isNamed(node.table) &&
        (node.schema === undefined || node.schema === 'public' || isNamed(node.schema)),
    );
    if (seen)
      throw new Unconvertible(
        `In Talend \`${reader.origin}\` does not see what \`${seen.origin}\` has not yet committed, and here it would. Remove this node if that does no harm.`,
      );
  }
}

/** Whether a script ends the transaction: by saying so, or in MySQL by defining something. */
export function commitsAtOnce({ source }: Conversion, { node: { sql }, origin }: DraftNode): boolean {
  const talend = nodeNamed(source, origin);
  if (typeof sql !== 'string' || talend === undefined) return false;
  const dialect = VENDORS[vendorOf(talend) ?? ''] ?? 'sqlite';
  return splitScript(sql, dialect).some(
    (statement) => mayCommit(statement, dialect) || /^commit$/i.test(statement.code),
  );
}
