/** `1 row`, `12,000 rows`, `${count} rows` */
export function counted(count: number | string, noun: string): string {
  return `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;
}
