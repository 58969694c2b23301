// Reads the `.item` file of a job.

import { messageOf } from '../../../model/values/error-message.ts';
import { readColumn } from '../schema.ts';
import type { ContextParameter, Parameter, Parameters, TalendConnection, TalendJob, TalendNode } from './process.ts';
import { activePart } from './switched-off.ts';
import { childrenNamed, parseXml, type XmlElement } from './xml.ts';

/** The message is a sentence about the file. */
export class NoTalendJob extends Error {}

/** Something drawn in Talend that is no standard job, and would convert to something else than it means. */
export class UnsupportedItem extends NoTalendJob {
  constructor(kind: string) {
    super(`It is ${kind}, and only standard jobs are imported.`);
  }
}

export function readItem(text: string, name: string): TalendJob {
  const root = processOf(text);
  const [settings] = childrenNamed(root, 'parameters');
  return {
    name,
    parameters: settings ? readParameters(settings) : new Map(),
    isRecent: root.attributes.jobType !== undefined,
    defaultContext: root.attributes.defaultContext ?? 'Default',
    contexts: new Map(childrenNamed(root, 'context').map((set) => [set.attributes.name ?? '', readContext(set)])),
    ...activePart({
      nodes: childrenNamed(root, 'node').map(readNode),
      connections: childrenNamed(root, 'connection').map(readConnection),
    }),
    notes: childrenNamed(root, 'note').map(({ attributes: { text = '', posX, posY, sizeWidth, sizeHeight } }) => ({
      text,
      at: [numberOf(posX), numberOf(posY)],
      size: [numberOf(sizeWidth), numberOf(sizeHeight)],
    })),
    subjobTitles: new Map(childrenNamed(root, 'subjob').map(readParameters).flatMap(titleOf)),
  };
}

function titleOf(subjob: Parameters): [start: string, title: string][] {
  const [start, title] = ['UNIQUE_NAME', 'SUBJOB_TITLE'].map((name) => subjob.get(name)?.value);
  return start && title ? [[start, title]] : [];
}

function processOf(text: string): XmlElement {
  let root;
  try {
    root = parseXml(text.trimStart());
  } catch (error) {
    const cause = messageOf(error);
    if (!text.trimStart().startsWith('<'))
      throw new NoTalendJob(`It is no Talend job: it is ${text.trim() === '' ? 'empty' : 'not XML'}.`);
    const place = cause.replace(/^(\d+):\d+: /, 'line $1: ').replace(/\.$/, '');
    throw new NoTalendJob(`Its XML is cut short or damaged (${place}). Copy or export it again.`);
  }
  const process = [root, ...root.children].find(({ name }) => name === 'ProcessType' || name === 'JobletProcess');
  if (process === undefined)
    throw new NoTalendJob(`It is no Talend job: its root is \`${root.name}\`, and a job's is \`ProcessType\`.`);
  if (process.name === 'JobletProcess') throw new UnsupportedItem('a joblet');
  if (/^(big_?data|spark|map_?reduce|storm)/i.test(process.attributes.jobType ?? ''))
    throw new UnsupportedItem('a Big Data job');
  return process;
}

const numberOf = (text: string | undefined) => Number(text) || 0;

function readParameters(owner: XmlElement): Map<string, Parameter> {
  return new Map(
    childrenNamed(owner, 'elementParameter').map((element) => {
      const { name = '', field = '', value = '', show } = element.attributes;
      return [name, { field, value, rows: readTable(element), isShown: show !== 'false' }];
    }),
  );
}

/** A table is one flat run of cells, so a row ends where a column comes again. */
function readTable(parameter: XmlElement): Record<string, string>[] {
  const rows: Map<string, string>[] = [];
  for (const { attributes } of childrenNamed(parameter, 'elementValue')) {
    const { elementRef = '', value = '', hexValue } = attributes;
    if (rows.at(-1)?.has(elementRef) !== false) rows.push(new Map());
    rows.at(-1)?.set(elementRef, hexValue === 'true' ? Buffer.from(value, 'hex').toString() : value);
  }
  return rows.map((row) => Object.fromEntries(row));
}

function readNode(element: XmlElement): TalendNode {
  const { componentName = '', posX, posY } = element.attributes;
  const parameters = readParameters(element);
  return {
    name: parameters.get('UNIQUE_NAME')?.value ?? componentName,
    component: componentName,
    at: [numberOf(posX), numberOf(posY)],
    parameters,
    schemas: childrenNamed(element, 'metadata').map((schema) => ({
      name: schema.attributes.name ?? '',
      connector: schema.attributes.connector ?? 'FLOW',
      columns: childrenNamed(schema, 'column').map(({ attributes }) => readColumn(attributes)),
    })),
    element,
  };
}

function readConnection(element: XmlElement): TalendConnection {
  const { connectorName = 'FLOW', label = '', source = '', target = '', metaname = '' } = element.attributes;
  return {
    connector: connectorName,
    label,
    source,
    target,
    schema: metaname,
    lineStyle: numberOf(element.attributes.lineStyle),
    mergeOrder: numberOf(element.attributes.mergeOrder),
    outputOrder: numberOf(element.attributes.outputId),
    parameters: readParameters(element),
  };
}

function readContext(set: XmlElement): ContextParameter[] {
  return childrenNamed(set, 'contextParameter').map(({ attributes }) => {
    const { name = '', type = 'id_String', value = '', comment = '' } = attributes;
    return { name, type, value, comment };
  });
}
