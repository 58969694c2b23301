const ROWS_SHOWN = 20;
const LATER_FAULTS_SHOWN = 20;

/** A preview has the first rows, and the first of the later ones that would be rejected. `shown` is how many it has so far. */
export function belongsInPreview(index: number, isRejected: boolean, shown: number): boolean {
  return index < ROWS_SHOWN || (isRejected && shown < ROWS_SHOWN + LATER_FAULTS_SHOWN);
}
