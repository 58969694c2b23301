/**
 * The same memory under a new object. One that has waited has grown old, and V8 lets 64 MB of those gather before it frees
 * any. A young one is freed at once.
 */
export function renewed(memory: ArrayBuffer): ArrayBuffer {
  return structuredClone(memory, { transfer: [memory] });
}
