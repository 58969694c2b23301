// How far an incremental load has come. It is kept in a small JSON file, which is published after all else.

import { readFile } from 'node:fs/promises';
import { typeOf, type ColumnType, type Value } from '../../model/values/column.ts';
import { formatValue, parseValue } from '../../model/values/text-form.ts';
import { accessError, fileError, type NamedFile } from '../files/file-error.ts';
import { StagedFile } from '../files/staged-file.ts';
import { valueOrder } from '../rows/value-order.ts';
import type { Flow } from '../run/control.ts';
import { messageOf } from '../run/job-error.ts';
import type { Subjob } from '../run/subjob.ts';
import { codeOf } from '../run/system-cause.ts';
import type { Transaction } from '../run/transaction.ts';

interface Watermark {
  readonly node: string;
  readonly path: string;
  readonly variable: string;
  readonly type: string;
}

type Mark = NonNullable<Value>;

const FORMAT = 1;

/** Where the watermarks of a transaction stand until it commits, by their files' paths. */
const pending = new WeakMap<Transaction, Map<string, Mark>>();

/** Sets the variable, before the subjob that reads it starts. */
export async function loadWatermark(flow: Flow, watermark: Watermark): Promise<void> {
  const { node, variable } = watermark;
  const mark = await currentMark(flow, { ...watermark, path: flow.context.variables.fill(watermark.path) });
  const isChosen = flow.context.isChosen(variable);
  if (isChosen && mark !== undefined)
    flow.note(node, `${variable} is given to this run, so the stored watermark is not used.`);
  if (isChosen || mark === undefined) flow.context.reset(variable);
  else flow.context.assign(variable, mark);
}

/** It moves to the highest value that it has seen, and never back. */
export function watermarkMover(subjob: Subjob, watermark: Watermark): { add(value: Value): void } {
  const flow = subjob.control?.flow;
  if (flow === undefined || subjob.leavesWritersOut) return { add: () => undefined };
  const type = typeOf(watermark);
  const order = valueOrder(type.kind);
  let highest: Mark | undefined;
  let staged: StagedFile | undefined;

  const contentOf = (mark: Mark) => `${JSON.stringify({ millrace: FORMAT, watermark: formatValue(mark, type) })}\n`;
  async function stage(mark: Mark): Promise<StagedFile> {
    const takeAll = () => [new TextEncoder().encode(contentOf(mark))];
    staged = new StagedFile(subjob, { node: watermark.node, name: watermark.path }, { takeFull: () => [], takeAll });
    await staged.open();
    await staged.prepare();
    return staged;
  }
  const discard = async () => staged?.discard();

  function leaveTo(transaction: Transaction, mark: Mark): void {
    const marks = pending.get(transaction) ?? new Map<string, Mark>();
    const file = subjob.resolvePath(watermark.path);
    const publish = async () => (await stage(marks.get(file) ?? mark)).publish();
    if (!marks.has(file)) transaction.hold({ kind: 'bookmark', publish, discard });
    pending.set(transaction, marks.set(file, mark));
  }

  subjob.enlist({
    kind: 'bookmark',
    open: () => Promise.resolve(),
    flush: () => Promise.resolve(),
    async prepare() {
      const current = await currentMark(flow, watermark);
      if (current !== undefined && highest !== undefined && order(highest, current) <= 0) highest = undefined;
      if (highest === undefined) return;
      await stage(highest);
      // That has shown that the file can be written. A transaction writes it once, at its end.
      if (flow.transaction) await discard();
    },
    async publish() {
      if (highest === undefined) return;
      if (flow.transaction) leaveTo(flow.transaction, highest);
      else await staged?.publish();
    },
    discard,
  });
  return {
    add(value) {
      if (value !== null && (highest === undefined || order(value, highest) > 0)) highest = value;
    },
  };
}

async function currentMark(flow: Flow, watermark: Watermark): Promise<Mark | undefined> {
  const [file, path] = [{ node: watermark.node, name: watermark.path }, flow.resolvePath(watermark.path)];
  const held = flow.transaction && pending.get(flow.transaction)?.get(path);
  if (held !== undefined) return held;
  const text = await readFile(path, 'utf8').catch((error: unknown) => {
    if (codeOf(error) !== 'ENOENT') throw accessError(file, 'read', error);
  });
  return text === undefined ? undefined : parseMark(file, text, typeOf(watermark));
}

function parseMark(file: NamedFile, text: string, type: ColumnType): Mark {
  try {
    const saved: unknown = JSON.parse(text.replace(/^\uFEFF/, ''));
    const { millrace, watermark }: { millrace?: unknown; watermark?: unknown } = {
      ...(typeof saved === 'object' && saved),
    };
    if (millrace !== FORMAT || typeof watermark !== 'string')
      throw new Error('it should be like {"millrace":1,"watermark":"…"}');
    return parseValue(watermark, type);
  } catch (error) {
    throw fileError(file, `holds no watermark: ${messageOf(error)}. Mend it, or delete it to load everything again.`);
  }
}
