// The `.properties` file that lies beside each item of a project.

import { childrenNamed, parseXml } from './xml.ts';

export interface ItemProperties {
  /** Such as `ProcessItem` or `RoutineItem`. */
  readonly type?: string;
  /** What a tRunJob names it by. All its versions share it. */
  readonly id?: string;
  readonly description?: string;
  /** It lies in the recycle bin. */
  readonly isDeleted?: boolean;
}

/** It throws for text that is not XML. */
export function readProperties(text: string): ItemProperties {
  const root = parseXml(text);
  const { id, purpose = '', description = '' } = childrenNamed(root, 'Property')[0]?.attributes ?? {};
  const sentences = new Set([purpose.trim(), description.trim()].filter(Boolean));
  return {
    type: root.children.find(({ name }) => name.endsWith('Item'))?.name,
    id,
    description: [...sentences].join('\n').replace(/\r\n?/g, '\n') || undefined,
    isDeleted: childrenNamed(root, 'ItemState')[0]?.attributes.deleted === 'true',
  };
}
