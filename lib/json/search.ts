/** How many of `length` positions come first, where all that do stand before all that do not. It halves its way there. */
export function countLeading(length: number, comesFirst: (position: number) => boolean): number {
  let [low, high] = [0, length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (comesFirst(middle)) low = middle + 1;
    else high = middle;
  }
  return low;
}
