const SLOTS = 1 << 19;
const CELLS = 1 << 22;
/** What one more paragraph can need, at most. */
const SPARE_CELLS = 1 << 18;

/**
 * Lists of integers, found by a slice of a text. A Map would need each slice as a string, and then follows
 * several pointers for it, which was the largest cost of tokenising.
 */
export class SliceTable {
  /** An entry is its key's length and characters, and then its list's length and items. */
  readonly cells = new Int32Array(CELLS);
  private readonly slots = new Int32Array(SLOTS);
  private used = 1;
  private entries = 0;

  get isFull(): boolean {
    return this.entries > SLOTS / 2 || this.used > CELLS - SPARE_CELLS;
  }

  /** Where in `cells` the slice's list begins. `make` gives the list of a slice that is new. */
  find(text: string, start: number, end: number, make: (slice: string) => number[]): number {
    const { cells, slots } = this;
    const length = end - start;
    let hash = 0;
    for (let n = start; n < end; n++) hash = Math.imul(hash ^ text.charCodeAt(n), 0x9e3779b1) ^ (hash >>> 15);
    let slot = (hash >>> 8) % SLOTS;
    for (let entry; (entry = slots[slot]) > 0; slot = (slot + 1) % SLOTS) {
      if (cells[entry++] !== length) continue;
      let n = 0;
      while (n < length && cells[entry + n] === text.charCodeAt(start + n)) n++;
      if (n === length) return entry + length;
    }
    const list = make(text.slice(start, end));
    slots[slot] = this.used;
    this.entries++;
    cells[this.used++] = length;
    for (let n = start; n < end; n++) cells[this.used++] = text.charCodeAt(n);
    const found = this.used;
    cells[this.used++] = list.length;
    for (const item of list) cells[this.used++] = item;
    return found;
  }
}
