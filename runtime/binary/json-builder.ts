import { showValue } from '../../model/values/row-error.ts';
import { cellText, isTyped, type FaultyCell, type SourceCell } from '../records/record.ts';
import { beyondLimit } from './format-fault.ts';
import { inMebibytes, MOST_JSON_LENGTH } from './limits.ts';

const PIECES_JOINED = 4096;

/** What JSON has no form for is a string: a date, base64, NaN. */
export function cellAsJson(cell: SourceCell): string {
  if (cell === null || typeof cell === 'boolean') return String(cell);
  if (typeof cell === 'number' && Number.isFinite(cell)) return Object.is(cell, -0) ? '-0' : String(cell);
  if (isTyped(cell) && (cell.kind === 'number' || (cell.kind === 'json' && isJson(cell.text)))) return cell.text;
  return JSON.stringify(cellText(cell));
}

function isJson(text: string): boolean {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}

/** Gathers a nested value as JSON, with no number passing through a double. */
export class JsonBuilder {
  private joined = '';
  /** A string that grows by small pieces takes many times its length in memory. */
  private pieces: string[] = [];
  private length = 0;
  private fault: FaultyCell | undefined;

  add(text: string): void {
    this.length += text.length;
    if (this.length > MOST_JSON_LENGTH) {
      const what = `a nested value of more than ${inMebibytes(MOST_JSON_LENGTH)} as JSON`;
      throw beyondLimit(what, 'Leave its column out, or read its fields by their paths.');
    }
    if (this.pieces.push(text) === PIECES_JOINED) this.joined += this.pieces.splice(0).join('');
  }

  value(cell: SourceCell): void {
    const text = cellAsJson(cell);
    if (isTyped(cell) && cell.kind === 'fault') this.fault ??= cell;
    if (isTyped(cell) && cell.kind === 'json' && text !== cell.text) {
      this.fault ??= { kind: 'fault', text: cell.text, reason: `${showValue(cell.text)} is not JSON` };
    }
    this.add(text);
  }

  /** Adds a map's key, which JSON wants as a string. */
  key(cell: SourceCell): void {
    if (isTyped(cell) && cell.kind === 'fault') this.fault ??= cell;
    this.add(`${JSON.stringify(cell === null ? 'null' : cellText(cell))}:`);
  }

  /** A fault in any part is the whole value's. */
  cell(): SourceCell {
    const text = this.joined + this.pieces.join('');
    if (this.fault === undefined) return text === 'null' ? null : { kind: 'json', text };
    // The advice to change the column's type is no help for one part of a value.
    return {
      kind: 'fault',
      text,
      reason: `inside the value, ${this.fault.reason.replace(/\. Give the column.*$/, '')}`,
    };
  }
}
