import { createHash } from 'node:crypto';

/** The text's SHA-256 in hex, or its first digits. */
export function digestOf(text: string, digits?: number): string {
  return createHash('sha256').update(text).digest('hex').slice(0, digits);
}
