import type { Conversion } from '../conversion.ts';

export function convertContexts({ source, draft }: Conversion): void {
  for (const { name, value } of source.contexts.get(source.defaultContext) ?? [])
    draft.context.set(name, { type: 'string', value });
}
