type Part = string | null;

/** `+1 (212) 555-0100`, with the extension right after it. An empty part counts as none. */
export function phone(country: Part, area: Part, local: Part, extension: Part): string | null {
  if (!local) return null;
  const prefix = !area ? '' : country ? `+${country} (${area}) ` : `(${area}) `;
  return prefix + local + (extension ?? '');
}

/** Equal for a customer and a prospect who are one person. */
export function matchKey(last: string, first: string, line1: Part, line2: Part, postalCode: Part): string {
  return [last, first, line1, line2, postalCode].join('\n').toUpperCase();
}
