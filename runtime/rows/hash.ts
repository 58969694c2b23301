const FNV_BASIS = 0x811c9dc5;
const FNV_PRIME = 0x01000193;

/**
 * FNV-1a over the characters, then MurmurHash3's final mix, so that the low bits depend on every character.
 * It decides which partition a key goes to, which users see and teach with, so it must never change.
 */
export function hashText(text: string, seed = FNV_BASIS): number {
  let hash = seed;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), FNV_PRIME);
  return mix(hash);
}

/** The same hash, of the first bytes. */
export function hashBytes(bytes: Uint8Array, length: number): number {
  let hash = FNV_BASIS | 0;
  for (let at = 0; at < length; at++) hash = Math.imul(hash ^ (bytes[at] ?? 0), FNV_PRIME);
  return mix(hash);
}

export function mix(bits: number): number {
  let mixed = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
  mixed = Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35);
  return (mixed ^ (mixed >>> 16)) >>> 0;
}
