/** It is thrown often and never shown, so it is made once. */
const UNPRECEDENTED = /* @__PURE__ */ new Error('a value would set a precedent');

/**
 * Some values decide how the later ones of their file are read: the first with a decimal comma, say. Whoever reads a
 * record out of turn, or before it is known to be whole, must not let it decide anything.
 */
export class Precedents {
  count = 0;
  areClosed = false;

  /** Call it before the decision is kept. */
  set(): void {
    if (this.areClosed) throw UNPRECEDENTED;
    this.count++;
  }
}
