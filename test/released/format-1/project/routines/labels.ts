export function ofOrder(id: number): string {
  return `#${id}`;
}
