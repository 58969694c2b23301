import type { Conversion } from '../conversion.ts';
import { addNode } from '../draft.ts';

/** A placeholder for something that is no Talend node, such as a trigger. */
export function leaveTodo({ draft }: Conversion, origin: string, todo: string, original?: string): string {
  draft.remarks.push({ kind: 'todo', origin, text: todo });
  return addNode(draft, `${origin}_todo`, { component: 'placeholder', todo, ...(original && { original }) }, origin);
}
