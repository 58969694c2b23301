// Whether anything uses the Document that a tRESTClient answers with.

import { flowsOutOf, type Conversion, type Flow } from '../../conversion.ts';
import { allColumnsOf, nodeNamed } from '../../item/process.ts';
import type { XmlElement } from '../../item/xml.ts';

/** What the node at the end of a flow does with its `body`. */
export function readsDocument(conversion: Conversion, { connection }: Flow): 'reads' | 'prints' | 'ignores' {
  const target = nodeNamed(conversion.source, connection.target);
  if (target === undefined) return 'ignores';
  if (target.component === 'tLogRow' && flowsOutOf(conversion, target.name).length === 0) return 'prints';
  const hasIt = allColumnsOf(target).some(({ name }) => name === 'body');
  return hasIt || mentionsBody(target.element) || target.component === 'tFlowToIterate' ? 'reads' : 'ignores';
}

function mentionsBody({ attributes, children }: XmlElement): boolean {
  return (
    /^body$|\.\s*body\b/.test(attributes.value ?? attributes.expression ?? attributes.expressionFilter ?? '') ||
    children.some(mentionsBody)
  );
}
