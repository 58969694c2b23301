// The pieces of Markdown that the generated pages share. Tables are not padded, so Prettier is kept off those pages.

export const code = (text: string) => `\`${text}\``;

export function table(heading: readonly string[], rows: readonly (readonly string[])[]): string {
  const line = (cells: readonly string[]) => `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`;
  return [heading, heading.map(() => '---'), ...rows].map(line).join('\n');
}

export function page(blocks: readonly string[]): string {
  return `${blocks.join('\n\n')}\n`;
}
