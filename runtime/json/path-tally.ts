// How the record path fared in one text.

import { EACH, formatJsonPath, type JsonPathStep } from '../../model/values/json-path.ts';
import { nearest, suggestion } from './suggestion.ts';
import { nounOf, OPEN_LIST } from './syntax.ts';

const MOST_KEYS = 200;

interface Miss {
  readonly level: number;
  readonly line: number;
  /** The first byte of a value that is of the wrong kind. Undefined if it only lacks the key. */
  readonly first?: number;
}

export class PathTally {
  /** How often the path was followed to its end. */
  matches = 0;
  /** How often it ended early, at something other than a null or an empty object. */
  misses = 0;
  /** The members of the first list on the path, or else the records. */
  items = 0;
  /** Whether it met a key that no text before it had in that place. */
  hasNewKeys = false;
  private deepest?: Miss;

  /** `keys` has those met in the objects on the path, by level, and is shared with the texts before. */
  constructor(
    private readonly path: readonly JsonPathStep[],
    private readonly keys: readonly Set<string>[],
  ) {}

  get matchesNothing(): boolean {
    return this.matches === 0 && this.misses > 0;
  }

  /** Whether a key that was not found looks like a slip for one that was. */
  get isMisspelt(): boolean {
    return (
      this.deepest !== undefined && nearest(this.pathTo(this.deepest.level + 1), this.known(this.deepest)) !== undefined
    );
  }

  seeKey(level: number, key: string | number): void {
    const keys = this.keys[level];
    if (typeof key === 'number' || keys === undefined || keys.size >= MOST_KEYS || keys.has(key)) return;
    keys.add(key);
    this.hasNewKeys = true;
  }

  miss(level: number, line: number, first?: number): void {
    this.misses++;
    if (level > (this.deepest?.level ?? -1)) this.deepest = { level, line, first };
  }

  /** Where the path got furthest without reaching its end. It has no full stop. */
  whyMissed({ suggests }: { suggests: boolean }): string {
    if (this.deepest === undefined) return '';
    const { level, line, first } = this.deepest;
    const subject = `${level === 0 ? 'the value' : `\`${this.pathTo(level)}\``} on line ${line}`;
    if (first === undefined) {
      const lack = `${subject} has no \`${formatJsonPath(this.path.slice(level, level + 1))}\``;
      return suggests ? `${lack}. ${suggestion(this.pathTo(level + 1), this.known(this.deepest))}` : lack;
    }
    const advice =
      suggests && first === OPEN_LIST ? `. Try \`${formatJsonPath(this.path.toSpliced(level, 0, EACH))}\`` : '';
    return `${subject} is ${nounOf(first)}${advice}`;
  }

  private pathTo(level: number): string {
    return formatJsonPath(this.path.slice(0, level));
  }

  private known({ level }: Miss): string[] {
    return Array.from(this.keys[level] ?? [], (key) => formatJsonPath([...this.path.slice(0, level), key]));
  }
}
