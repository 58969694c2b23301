/** Text at a width in UTF-16 units, as Talend's positional files have it. */
export function fittedText(text: string, width: number, padding: string, align: string, keep: string): string {
  const excess = text.length - width;
  const share = (side: string, amount: number) => (side === 'left' ? 0 : side === 'right' ? amount : amount >> 1);
  if (excess <= 0) return (padding.repeat(share(align, -excess)) + text).padEnd(width, padding);
  return keep === 'all' ? text : text.slice(share(keep, excess), share(keep, excess) + width);
}
