// A Talend node's settings. It remembers which were asked for, so that none is dropped unseen.

import type { Parameter, Parameters } from './item/process.ts';

/** Switches that any component may have, and that change no row. */
const COSMETIC =
  /^(ACTIVATE|START|STARTABLE|INFORMATION|UPDATE_COMPONENTS|TSTATCATCHER_STATS|SUBTREE_START|END_OF_FLOW|SHOW_\w+|REPOSITORY_ALLOW_AUTO_SWITCH|VALIDATION_RULES_\w+)$/;

export class Settings {
  readonly #parameters: Parameters;
  readonly #asked = new Set<string>();

  constructor(parameters: Parameters) {
    this.#parameters = parameters;
  }

  #get(name: string): Parameter | undefined {
    this.#asked.add(name);
    return this.#parameters.get(name);
  }

  /** As it stands in the file: mostly a Java expression, or the code of a list's item. */
  raw(name: string, ifAbsent = ''): string {
    return this.#get(name)?.value ?? ifAbsent;
  }

  /** A job from before a switch existed lacks it, and Talend then takes the component's default. */
  flag(name: string, ifAbsent = false): boolean {
    return this.raw(name, String(ifAbsent)) === 'true';
  }

  table(name: string): Parameter['rows'] {
    return this.#get(name)?.rows ?? [];
  }

  /** In a table that has a row for each column of the schema. */
  rowOf(table: string, column: string): Parameter['rows'][number] | undefined {
    return this.table(table).find(({ SCHEMA_COLUMN }) => SCHEMA_COLUMN === column);
  }

  /** Says that these cannot change the rows, or not with the node's other settings. */
  ignore(...names: readonly string[]): void {
    for (const name of names) this.#asked.add(name);
  }

  /** The switches that are on, and that no one has asked for. */
  unheeded(): string[] {
    return [...this.#parameters]
      .filter(([, { field, value, isShown }]) => isShown && value === 'true' && /^(CHECK|RADIO)$/.test(field))
      .map(([name]) => name)
      .filter((name) => !this.#asked.has(name) && !COSMETIC.test(name));
  }
}

export const withoutQuotes = (text: string) => text.trim().replace(/^"(.*)"$/s, '$1');
