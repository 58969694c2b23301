/** Later rows are plain text until they come near the eye: a browser slows down with a thousand fields. */
export const ROWS_AT_ONCE = 30;

export function whenNear(row: HTMLElement | null, arrive: () => void): () => void {
  const observer = new IntersectionObserver((entries) => entries.some((entry) => entry.isIntersecting) && arrive(), {
    root: row?.parentElement,
    rootMargin: '400px',
  });
  if (row) observer.observe(row);
  return () => observer.disconnect();
}

export function haveSameData(a: object, b: object): boolean {
  return JSON.stringify(a) === JSON.stringify(b);
}
