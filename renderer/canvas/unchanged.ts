/**
 * React Flow draws again whatever is a new object. The function that this makes gives back its last call's object in
 * place of each that has the same content.
 */
export function keepingUnchanged<Element extends { readonly id: string }>(): (elements: Element[]) => Element[] {
  let kept = new Map<string, { content: string; element: Element }>();
  let last: Element[] = [];
  return (elements) => {
    const entries = elements.map((element) => {
      const [content, before] = [JSON.stringify(element), kept.get(element.id)];
      return before?.content === content ? before : { content, element };
    });
    kept = new Map(entries.map((entry) => [entry.element.id, entry]));
    const isSame = entries.length === last.length && entries.every(({ element }, at) => element === last[at]);
    if (!isSame) last = entries.map(({ element }) => element);
    return last;
  };
}
