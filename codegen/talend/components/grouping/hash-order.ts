// Talend gives groups in the order of a Java HashMap, which changes with Java's version. This finds where that shows.

import { flowsOutOf } from '../../conversion.ts';
import { nodeNamed, type TalendNode } from '../../item/process.ts';
import type { XmlElement } from '../../item/xml.ts';
import { reachedFrom } from '../../reach.ts';
import { Settings } from '../../settings.ts';
import type { Step } from '../../step.ts';

/** The nodes that get the step's rows before a sort on all `keys` has settled their order. */
export function nodesInHashOrder({ node, conversion }: Step, keys: readonly string[]): TalendNode[] {
  const takers = ({ name }: TalendNode) =>
    flowsOutOf(conversion, name).flatMap(({ connection }) => nodeNamed(conversion.source, connection.target) ?? []);
  return reachedFrom([node], (one) => takers(one).filter((next) => !sortsOnAll(next, keys))).slice(1);
}

export function noteHashOrder(step: Step, keys: readonly string[], ours = 'in the order of their keys'): void {
  const reached = keys.length > 0 ? nodesInHashOrder(step, keys) : [];
  if (reached.length === 0) return;
  const sensitive = reached.find(mindsOrder);
  const effect = sensitive ? ` That can change what \`${sensitive.name}\` computes: put a sort before it.` : '';
  step.note(`Its rows come ${ours}, and in Talend in Java's hash order.${effect}`);
}

function sortsOnAll(node: TalendNode, keys: readonly string[]): boolean {
  const sorted = node.component === 'tSortRow' ? new Settings(node.parameters).table('CRITERIA') : [];
  return keys.every((key) => sorted.some(({ COLNAME }) => COLNAME === key));
}

function mindsOrder(node: TalendNode): boolean {
  return (
    /^(tUniqRow|tSampleRow|tDenormalize|tDenormalizeSortedRow|tAggregateSortedRow|tMemorizeRows)$/.test(
      node.component,
    ) ||
    new Settings(node.parameters)
      .table('OPERATIONS')
      .some(({ FUNCTION = '' }) => /^(first|last|list)/.test(FUNCTION)) ||
    numbersRows(node.element)
  );
}

function numbersRows({ attributes, children }: XmlElement): boolean {
  return Object.values(attributes).some((text) => text?.includes('Numeric.sequence')) || children.some(numbersRows);
}
