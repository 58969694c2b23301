export interface Html {
  readonly markup: string;
}

/** `false` and `undefined` give nothing. */
export type Content = Html | string | number | false | undefined | readonly Content[];

/** Whatever is put in, and was not itself made by this tag, stays text. */
export function markup(parts: TemplateStringsArray, ...contents: Content[]): Html {
  return { markup: parts.map((part, at) => part.replace(/\n\s*/g, '\n') + markupOf(contents[at])).join('') };
}

function markupOf(content: Content): string {
  if (content === undefined || content === false) return '';
  if (typeof content === 'object') return 'markup' in content ? content.markup : content.map(markupOf).join('');
  return String(content).replace(/[&<>"']/g, (mark) => `&#${mark.charCodeAt(0)};`);
}
