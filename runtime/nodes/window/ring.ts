const FIRST_SLOTS = 8;

/** Is shown all items whenever their ring is about to double. It may refuse, by throwing. */
export type GrowthCheck<Item> = (items: readonly Item[]) => void;

/** A queue that gives up items at both ends, each in constant time. */
export class Ring<Item> {
  length = 0;
  private slots = new Array<Item | undefined>(FIRST_SLOTS).fill(undefined);
  private start = 0;

  constructor(private readonly check: GrowthCheck<Item>) {}

  /** From the oldest, which is 0. */
  at(index: number): Item | undefined {
    return index >= 0 && index < this.length ? this.slots[this.slotOf(index)] : undefined;
  }

  get newest(): Item | undefined {
    return this.at(this.length - 1);
  }

  push(item: Item): void {
    if (this.length === this.slots.length) this.grow();
    this.slots[this.slotOf(this.length++)] = item;
  }

  dropOldest(): void {
    this.slots[this.start] = undefined;
    this.start = this.slotOf(1);
    this.length--;
  }

  dropNewest(): void {
    this.slots[this.slotOf(--this.length)] = undefined;
  }

  clear(): void {
    while (this.length > 0) this.dropNewest();
  }

  private slotOf(index: number): number {
    return (this.start + index) & (this.slots.length - 1);
  }

  private grow(): void {
    const items = [...this.slots.slice(this.start), ...this.slots.slice(0, this.start)];
    this.check(items.filter((item) => item !== undefined));
    this.slots = [...items, ...items.map(() => undefined)];
    this.start = 0;
  }
}
