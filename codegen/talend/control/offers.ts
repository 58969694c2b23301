// What Talend puts into `globalMap` about a node when that has ended, such as `tDBOutput_1_NB_LINE`.

import { member } from '../../../components-lib/code.ts';
import { flowsInto, flowsOutOf, type Conversion, type Flow } from '../conversion.ts';
import { nodesOf, type Offer } from '../draft.ts';
import { nodeNamed, type TalendNode } from '../item/process.ts';
import { computed, NULL, type JavaValue } from '../java/values.ts';
import { planOf } from './plan.ts';
import type { Site } from './variables.ts';

/** For the key `NODE_name`. The value's code may read `counts`, `errors`, `run` and `context`. It costs nothing unless it is read. */
export function offer({ conversion, node }: Site, name: string, value: JavaValue): void {
  conversion.draft.offers.set(`${node.name}_${name}`, { origin: node.name, value });
}

/** The rows that went into these flows when their subjob last ran. */
export function countOf({ source }: Conversion, ...flows: readonly Flow[]): JavaValue {
  const { parts } = planOf(source);
  return rowsOn(...flows.map((flow) => (parts.gathers(flow.connection) ? passLinkOf(flow) : flow.name)));
}

/** The same for any links. */
export function rowsOn(...links: readonly string[]): JavaValue {
  const sum = links.map((link) => member('counts', link)).join(' + ');
  return computed(links.length > 1 ? `(${sum})` : sum || '0', 'Integer');
}

/** A flow out of a loop is cut in two. This link has the rows of one pass. */
export const passLinkOf = ({ name }: Flow) => `${name}_pass`;

export function offered(conversion: Conversion, key: string): Offer | undefined {
  const [, origin = '', name = ''] = /^(.*_\d+)_([A-Z_]+)$/.exec(key) ?? [];
  const node = nodeNamed(conversion.source, origin);
  const value = node && (name === 'ERROR_MESSAGE' ? errorOf(conversion, node) : usualCount(conversion, node, name));
  return conversion.draft.offers.get(key) ?? (value && { origin, value });
}

/** A node that became none of ours, such as a connection, cannot fail. */
function errorOf({ draft }: Conversion, { name }: TalendNode): JavaValue {
  const [first, ...others] = nodesOf(draft, name).map((node) => member('errors', node));
  const code = first !== undefined && others.length > 0 ? `(${first} ?? ${others.at(-1) ?? ''})` : first;
  return code === undefined ? NULL : computed(code, 'String', true);
}

function usualCount(
  conversion: Conversion,
  { name: node, component }: TalendNode,
  name: string,
): JavaValue | undefined {
  if (nodesOf(conversion.draft, node).length === 0) return undefined;
  const inputs = flowsInto(conversion, node);
  const outputs = flowsOutOf(conversion, node);
  const taken = inputs.length > 0 ? rowsOn(...inputs.map((flow) => flow.name)) : undefined;
  const given = (connector: RegExp) => {
    const flows = outputs.filter(({ connection }) => connector.test(connection.connector));
    return flows.length > 0 ? countOf(conversion, ...flows) : undefined;
  };
  const either = (own: RegExp, other: RegExp): JavaValue | undefined => {
    const rest = given(other);
    return given(own) ?? (taken && rest && { ...taken, code: `(${taken.code} - ${rest.code})` });
  };
  switch (`${component} ${name}`) {
    case 'tFilterRow NB_LINE_OK':
      return either(/FILTER|FLOW/, /REJECT/);
    case 'tFilterRow NB_LINE_REJECT':
      return either(/REJECT/, /FILTER|FLOW/);
    case 'tUniqRow NB_UNIQUES':
      return either(/UNIQUE|FLOW/, /DUPLICATE/);
    case 'tUniqRow NB_DUPLICATES':
      return either(/DUPLICATE/, /UNIQUE|FLOW/);
  }
  if (name !== 'NB_LINE') return undefined;
  if (/Output|^t(LogRow|FilterRow|FilterColumns|Unite|JavaRow|Replace|Replicate)$/.test(component)) return taken;
  return inputs.length === 0 || component === 'tAggregateRow' ? given(/./) : undefined;
}
