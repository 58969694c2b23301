import type { TalendJob, TalendNode } from '../item/process.ts';
import type { XmlElement } from '../item/xml.ts';
import type { JavaType, TalendColumn } from '../schema.ts';

/** Gives all columns of one type another, in schemas and in a map's tables. A map's variable may stay an Object. */
export function retyped(job: TalendJob, from: JavaType, to: JavaType, more: Partial<TalendColumn> = {}): TalendJob {
  const ofColumn = (column: TalendColumn) => (column.type === from ? { ...column, ...more, type: to } : column);
  const ofElement = (element: XmlElement): XmlElement => {
    if (from === 'Object' && element.name === 'varTables') return element;
    const type = element.attributes.type === `id_${from}` && { type: `id_${to}` };
    return { ...element, attributes: { ...element.attributes, ...type }, children: element.children.map(ofElement) };
  };
  const nodes = job.nodes.map((node) => ({
    ...withColumns(node, (columns) => columns.map(ofColumn)),
    element: ofElement(node.element),
  }));
  return { ...job, nodes };
}

/** The node, with the columns of each of its schemas changed. */
export function withColumns(
  node: TalendNode,
  change: (columns: readonly TalendColumn[]) => TalendColumn[],
): TalendNode {
  return { ...node, schemas: node.schemas.map((schema) => ({ ...schema, columns: change(schema.columns) })) };
}
