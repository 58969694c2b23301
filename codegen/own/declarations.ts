// The types of 'millrace' for an author's editor. They stand alone, so that a project needs no packages. The part of
// zod that they declare is the part that forms can show.

export const DECLARATIONS = `// Written by \`millrace components --types\`. Run that again after an upgrade.

declare module 'millrace' {
  /** An int or a decimal: a number where that holds it exactly, and otherwise its digits. Compute with \`exact\`. */
  export type Exact = number | string;

  /** Dates, times, timestamps and JSON are their text. */
  export type Value = string | number | boolean | Uint8Array | null;

  export interface Column {
    readonly name: string;
    /** As in a job file, such as \`int\` or \`decimal(10,2)\`. */
    readonly type: string;
    readonly nullable?: boolean;
  }

  /** The name of a column whose kind is checked before the job runs. */
  type Holding<Kind> = string & { readonly holds: Kind };

  export interface Row {
    readonly [name: string]: Value;
    readonly [name: Holding<'text'>]: string | null;
    readonly [name: Holding<'number'>]: number | null;
    readonly [name: Holding<'exact'>]: Exact | null;
    readonly [name: Holding<'boolean'>]: boolean | null;
    readonly [name: Holding<'bytes'>]: Uint8Array | null;
  }

  type Written<T> = T extends Holding<unknown> ? string : T extends (infer Item)[] ? Written<Item>[] : T;

  /** How the studio's form shows a setting. */
  interface Field<T> {
    /** Its label. */
    readonly title?: string;
    /** The hint below it. */
    readonly description?: string;
    /** It stands under this heading behind "More settings", until it has a value. */
    readonly more?: string;
    /** A word or two for what holds while it is empty. */
    readonly unset?: string;
    /** The first three suggest usual values, and the next two take several lines. */
    readonly editor?: T extends string
      ? 'delimiter' | 'encoding' | 'date-pattern' | 'lines' | 'code-lines'
      : T extends boolean
        ? 'yes-no'
        : never;
    /** It shows only while each of these other settings has one of some values, any or none. */
    readonly when?: Readonly<Record<string, readonly (string | boolean)[] | 'set' | 'unset'>>;
  }

  interface Schema<T> {
    readonly _output: T;
    meta(field: Field<T>): this;
    default(value: Written<T>): Schema<T>;
    optional(): Schema<T | undefined>;
    /** The message is the rest of a sentence about the setting: "must be even". */
    refine(holds: (value: T) => boolean, message: string): this;
  }

  interface Bounded<T> extends Schema<T> {
    min(least: number): this;
    max(most: number): this;
  }

  interface Text extends Bounded<string> {
    regex(pattern: RegExp, message: string): this;
  }

  type Shape = Record<string, Schema<any>>;
  type Parsed<S extends Shape> = { readonly [Key in keyof S]: S[Key]['_output'] };

  export const z: {
    string(): Text;
    number(): Bounded<number>;
    int(): Bounded<number>;
    boolean(): Schema<boolean>;
    enum<const Choice extends string>(choices: readonly Choice[]): Schema<Choice>;
    array<Item>(item: Schema<Item>): Bounded<Item[]>;
    strictObject<S extends Shape>(members: S): Schema<Parsed<S>>;
    union<Form extends Schema<any>>(forms: readonly Form[]): Schema<Form['_output']>;
  };

  type TextKind = 'string' | 'date' | 'time' | 'timestamp' | 'json';

  /** Names a column of the input, of any type. */
  export function inputColumn(): Schema<string>;
  /** Names a column of the input that has one of these types. */
  export function inputColumn(kind: TextKind, ...others: TextKind[]): Schema<Holding<'text'>>;
  /** \`number\` is an int, a decimal or a double as a plain number. \`exact\` is an int or a decimal of any length. */
  export function inputColumn<Kind extends 'number' | 'exact' | 'boolean' | 'bytes'>(kind: Kind): Schema<Holding<Kind>>;

  /** Names a column that the node adds. */
  export const newColumnName: Text;
  export const columnType: Schema<string>;
  /** Columns that the user declares. */
  export const columnList: Schema<Column[]>;
  /** When the job runs, it is absolute and has its variables filled in. */
  export const filePath: Text;
  /** Text that has its variables filled in when the job runs. */
  export const template: Text;

  export const exact: {
    plus(a: Exact, b: Exact): Exact;
    minus(a: Exact, b: Exact): Exact;
    times(a: Exact, b: Exact): Exact;
    /** Rounded to 40 decimals. */
    divide(a: Exact, b: Exact): Exact;
    remainder(a: Exact, b: Exact): Exact;
    /** Below 0 if \`a\` is the smaller, and 0 if they are equal. */
    compare(a: Exact, b: Exact): number;
    abs(value: Exact): Exact;
    floor(value: Exact): Exact;
    ceil(value: Exact): Exact;
    /** Rounds half away from zero, to so many decimals. */
    toScale(value: Exact, decimals: number): Exact;
    toFixed(value: Exact, decimals: number): string;
    toDouble(value: Exact): number;
  };

  type Listed<Settings, Item> = readonly Item[] | ((settings: Settings, input: Column[]) => readonly Item[]);

  interface Output<Settings> {
    /** A port called \`reject\` has that role anyway. */
    readonly role?: 'main' | 'reject';
    /** The input's columns that it has. By default, all. */
    readonly keeps?: Listed<Settings, string | Column>;
    /** Those of them that get new values, each as its name, or with another \`type\` or \`nullable\`. */
    readonly changes?: Listed<Settings, string | (Partial<Column> & { readonly name: string })>;
    readonly adds?: Listed<Settings, Column>;
  }

  interface Described<S extends Shape> {
    readonly title: string;
    readonly description: string;
    /** Other names to find it by. */
    readonly aliases?: readonly string[];
    /** That of a built-in component: see \`millrace components --json\`. */
    readonly icon?: string;
    readonly settings?: S;
    /** One short line for the canvas. */
    summary?(settings: Parsed<S>): string;
    /** Gives a sentence if the node cannot run. */
    check?(settings: Parsed<S>, input: Column[]): string | undefined;
  }

  interface Transform<S extends Shape, Port extends string> extends Described<S> {
    /** By default one, \`out\`, with the input's columns. */
    readonly outputs?: Record<Port, Output<Parsed<S>>>;
    /** Whether one copy of it must see all rows. By default, if the top of the file could remember any. */
    readonly sequential?: boolean;
  }

  interface Node<S extends Shape, Port extends string> {
    readonly settings: Parsed<S>;
    /** The input's. */
    readonly columns: readonly Column[];
    readonly emit: Readonly<Record<Port, (row: object) => void>>;
  }

  interface Functions<S extends Shape, Port extends string> {
    eachRow?(row: Row, node: Node<S, Port>): void;
    /** With no keys, all rows are one group. */
    readonly groupBy?: Listed<Parsed<S>, string | Column>;
    eachGroup?(rows: Row[], node: Node<S, Port>): void;
    /** Of what \`read\` gives. */
    readonly columns?: Listed<Parsed<S>, Column>;
    read?(node: { settings: Parsed<S>; signal: AbortSignal }): Rows | Promise<Rows>;
  }

  type Rows = Iterable<object> | AsyncIterable<object>;

  /** It has one of \`eachRow\`, \`eachGroup\` with \`groupBy\`, and \`read\` with \`columns\`. */
  export function defineComponent<S extends Shape = {}, Port extends string = 'out'>(
    definition: Transform<S, Port> & Functions<S, NoInfer<Port>>,
  ): unknown;
}
`;

export const COMPILER_SETTINGS = {
  compilerOptions: { strict: true, noEmit: true, target: 'es2023', module: 'preserve' },
};
