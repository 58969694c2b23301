/** Sees every row that crosses one link in one partition. */
export class Tap {
  rows = 0;
  watch?: (row: object) => void;

  see(row: object): void {
    this.rows++;
    this.watch?.(row);
  }
}
