// A job, as generated code hands it to the runtime.

import type { Subjob } from './subjob.ts';

export type GivenValue = string | number | boolean;

export interface VariableDefinition {
  readonly type: string;
  readonly value?: GivenValue;
  readonly secret?: boolean;
  readonly description?: string;
}

export interface SubjobDefinition<Context> {
  readonly name: string;
  /** Sets up the subjob's nodes and stages, once for each partition. */
  readonly define: (subjob: Subjob, context: Context) => void;
  /** The files that it reads, and whether any link names a method. They decide what `auto` partitions are. */
  readonly files?: readonly string[];
  readonly namesMethods?: boolean;
  /** Nothing in it can observe where rows lie, so its partitions may work as a pool. */
  readonly pools?: boolean;
  readonly triggers?: readonly { readonly from: string; readonly on: 'ok' | 'error' }[];
}

export interface JobSettings {
  readonly name: string;
  readonly description?: string;
  readonly context?: Readonly<Record<string, VariableDefinition>>;
  readonly environments?: Readonly<Record<string, Readonly<Record<string, GivenValue>>>>;
  readonly partitions?: number | 'auto';
}

export interface JobDefinition<Context> extends JobSettings {
  /** In running order. */
  readonly subjobs: readonly SubjobDefinition<Context>[];
}
