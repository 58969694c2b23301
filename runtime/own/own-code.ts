// What a project's own component sees as it runs. codegen/own/declarations.ts says the same to its author.

import type { Column, Value } from '../../model/values/column.ts';
import { messageOf } from '../../model/values/error-message.ts';
import * as exact from '../../model/values/exact.ts';
import { JobError } from '../run/job-error.ts';

/** The name of a column whose kind the check has made sure of. */
type Holding<Kind> = string & { readonly holds: Kind };

export interface OwnRow {
  readonly [name: string]: Value;
  readonly [name: Holding<'text'>]: string | null;
  readonly [name: Holding<'number'>]: number | null;
  readonly [name: Holding<'exact'>]: exact.Exact | null;
  readonly [name: Holding<'boolean'>]: boolean | null;
  readonly [name: Holding<'bytes'>]: Uint8Array | null;
}

export interface OwnNode<Settings> {
  readonly settings: Settings;
  readonly columns: readonly Column[];
  readonly emit: Readonly<Record<string, (row: object) => void>>;
}

export interface OwnPlace {
  readonly node: string;
  /** From the project's folder. */
  readonly file: string;
  /** They have passed the component's schema. */
  readonly settings: object;
}

/** Runs the top of the component's file, and gives its function. `millrace` is what the file can import while it runs. */
export type OwnCode<Functions> = (millrace: { readonly exact: typeof exact }) => Functions;

export function start<Functions>(place: OwnPlace, code: OwnCode<Functions>): Functions {
  try {
    return code({ exact });
  } catch (error) {
    throw failure(place, messageOf(error));
  }
}

// eslint-disable-next-line @typescript-eslint/no-unnecessary-type-parameters -- generated code declares the type
export function settingsOf<Settings>({ settings }: OwnPlace): Settings {
  return settings as Settings;
}

export function failure({ node, file }: OwnPlace, cause: string): JobError {
  return new JobError(`${file}: ${cause.replace(/\.$/, '')}.`, { node });
}
