/** Text is hashed as UTF-8, and a digest is in small hexadecimal. Each gives the same in every release. */

import { createHash, createHmac, randomUUID } from 'node:crypto';
import { crc32 as zlibCrc32 } from 'node:zlib';
import { RowError, showValue } from '../../model/values/row-error.ts';
import { textOf, wholeNumber } from './arguments.ts';
import type { Scalar } from './types.ts';

const URL_NAMESPACE = '6ba7b811-9dad-11d1-80b4-00c04fd430c8';

const digest = (method: string, data: string | Uint8Array) => createHash(method).update(data).digest('hex');

/**
 * The MD5 digest.
 * @example Hashes.md5("abc") → "900150983cd24fb0d6963f7d28e17f72"
 * @talend DataMasking.createMD5
 */
export function md5(data: string | Uint8Array): string {
  return digest('md5', data);
}

/**
 * The SHA-1 digest.
 * @example Text.left(Hashes.sha1("abc"), 12) → "a9993e364706"
 */
export function sha1(data: string | Uint8Array): string {
  return digest('sha1', data);
}

/**
 * The SHA-256 digest.
 * @example Text.left(Hashes.sha256("abc"), 12) → "ba7816bf8f01"
 */
export function sha256(data: string | Uint8Array): string {
  return digest('sha256', data);
}

/**
 * The SHA-512 digest.
 * @example Text.left(Hashes.sha512("abc"), 12) → "ddaf35a19361"
 */
export function sha512(data: string | Uint8Array): string {
  return digest('sha512', data);
}

/**
 * HMAC with SHA-256. With a secret variable as its key, it gives pseudonyms that nobody without the key can work out.
 * @example Text.left(Hashes.hmac("The quick brown fox jumps over the lazy dog", "key"), 12) → "f7bc83f43053"
 */
export function hmac(data: string | Uint8Array, key: string | Uint8Array): string {
  return createHmac('sha256', key).update(data).digest('hex');
}

/**
 * The CRC-32 of zip and gzip, from 0 to 4294967295.
 * @example Hashes.crc32("123456789") → 3421780262
 */
export function crc32(data: string | Uint8Array): number {
  return zlibCrc32(data);
}

/**
 * One digest of several values, for keys and for finding changed rows. It is the SHA-256 of a JSON list of their texts, so
 * null differs from empty text, and no two lists run together.
 * @example Hashes.of("a", null, 1.50) === Hashes.sha256('["a",null,"1.5"]') → true
 */
export function of(...values: Scalar[]): string {
  return sha256(JSON.stringify(values.map((value) => (value === null || value === undefined ? null : textOf(value)))));
}

/**
 * A number from 0 to `count` - 1 that is always the same for the same values, for samples and shards.
 * @example Hashes.bucket(100, "customer", 42) < 100 → true
 */
export function bucket(count: number, ...values: Scalar[]): number {
  return parseInt(of(...values).slice(0, 13), 16) % wholeNumber(count, 'count', 1);
}

/**
 * A random UUID, of version 4. It differs from run to run.
 * @example Hashes.uuid()
 */
export function uuid(): string {
  return randomUUID();
}

/**
 * The UUID of version 5 for a name. The namespace is a UUID, by default that of URLs.
 * @example Hashes.uuidOf("python.org", "6ba7b810-9dad-11d1-80b4-00c04fd430c8") → "886313e1-3b8a-5372-9b90-0c9aee199e5d"
 */
export function uuidOf(name: string, namespace?: string): string {
  const space = (namespace ?? URL_NAMESPACE).replaceAll('-', '');
  if (!/^[\da-f]{32}$/i.test(space)) throw new RowError(`the namespace ${showValue(namespace)} is not a UUID`);
  const hex = sha1(Buffer.concat([Buffer.from(space, 'hex'), Buffer.from(name)]));
  const variant = ((parseInt(hex.charAt(16), 16) & 3) | 8).toString(16);
  return [
    hex.slice(0, 8),
    hex.slice(8, 12),
    `5${hex.slice(13, 16)}`,
    variant + hex.slice(17, 20),
    hex.slice(20, 32),
  ].join('-');
}
