// One round trip to the server, in the form that pg takes for a query of one's own. Unlike pg's queries, it can hold
// many statements, describe one without running it, and hand over rows as the server's own text.

import type { Connection, FieldDef, Submittable } from 'pg';

export type Text = string | null;
export type Field = FieldDef;

export interface Listener {
  onFields?(fields: readonly Field[]): void;
  onRow?(row: Text[]): void;
}

/** Writes the messages of a round trip, the last of which must make the server say that it is ready again. */
export type Request = (wire: Connection) => void;

export class RoundTrip implements Submittable {
  /** One for each statement that has ended, such as `UPDATE 3`. */
  private readonly tags: string[] = [];

  constructor(
    private readonly request: Request,
    private readonly listener: Listener,
    private readonly resolve: (tags: string[]) => void,
    readonly handleError: (error: unknown) => void,
  ) {}

  submit(wire: Connection): void {
    wire.stream.cork();
    this.request(wire);
    wire.stream.uncork();
  }

  handleRowDescription({ fields }: { fields: Field[] }): void {
    this.listener.onFields?.(fields);
  }

  handleDataRow({ fields }: { fields: Text[] }): void {
    this.listener.onRow?.(fields);
  }

  handleCommandComplete({ text }: { text: string }): void {
    this.tags.push(text);
  }

  handleEmptyQuery(): void {
    this.tags.push('');
  }

  handleCopyInResponse(wire: Connection): void {
    wire.stream.destroy(new Error('COPY FROM STDIN has no rows to read here. Use write-db.'));
  }

  handleCopyData(): void {
    // What COPY TO STDOUT sends is dropped, like any other rows that a statement returns.
  }

  handleReadyForQuery(): void {
    this.resolve(this.tags);
  }
}

/** The rows that a statement changed or returned. */
export function countIn(tag = ''): number {
  return Number(/\d+$/.exec(tag)?.[0] ?? 0);
}

/** Statements with no values, with semicolons between them. */
export function script(sql: string): Request {
  return (wire) => wire.query(sql);
}

/** The server itself refuses a text with several statements here. */
export function statement(text: string, values: Text[]): Request {
  return (wire) => {
    wire.parse({ name: '', text, types: [] }, true);
    wire.bind({ values }, true);
    wire.describe({ type: 'P' }, true);
    wire.execute({}, true);
    wire.sync();
  };
}

export function description(text: string): Request {
  return (wire) => {
    wire.parse({ name: '', text, types: [] }, true);
    wire.describe({ type: 'S' }, true);
    wire.sync();
  };
}

export interface Step {
  readonly sql: string;
  /** Picks the values of its placeholders from a row. */
  arrange(row: Text[]): Text[];
}

/** Runs all the steps for each row in turn, without waiting for the answers. */
export function pipeline(steps: readonly Step[], rows: readonly Text[][]): Request {
  const named = steps.map((step, at) => ({ step, name: `millrace_step_${at}` }));
  return (wire) => {
    for (const { step, name } of named) {
      wire.close({ type: 'S', name }, true);
      wire.parse({ name, text: step.sql, types: [] }, true);
    }
    for (const row of rows) {
      for (const { step, name } of named) {
        wire.bind({ statement: name, values: step.arrange(row) }, true);
        wire.execute({}, true);
      }
    }
    wire.sync();
  };
}
