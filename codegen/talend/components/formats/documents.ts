// Whether anything uses the Document that a tRESTClient answers with.

import { nodeNamed, type Conversion, type Flow } from '../../conversion.ts';
import type { XmlElement } from '../../item/xml.ts';

/** What the node at the end of a flow does with its `body`. */
export function readsDocument({ source, flows }: Conversion, { connection }: Flow): 'reads' | 'prints' | 'ignores' {
  const target = nodeNamed(source, connection.target);
  if (target === undefined) return 'ignores';
  if (target.component === 'tLogRow' && !flows.some((flow) => flow.connection.source === target.name)) return 'prints';
  const hasIt = target.schemas.some(({ columns }) => columns.some(({ name }) => name === 'body'));
  return hasIt || mentionsBody(target.element) || target.component === 'tFlowToIterate' ? 'reads' : 'ignores';
}

function mentionsBody({ attributes, children }: XmlElement): boolean {
  return (
    /^body$|\.\s*body\b/.test(attributes.value ?? attributes.expression ?? attributes.expressionFilter ?? '') ||
    children.some(mentionsBody)
  );
}
