// The tables of a tMap, a tXMLMap or their kin, as an indented outline.

import { childrenNamed, parseXml, type XmlElement } from '../item/xml.ts';

const KINDS: readonly (readonly [RegExp, string])[] = [
  [/^input-?(tables|trees)$/i, 'Input'],
  [/^vars?-?tables$/i, 'Variables'],
  [/^output-?(tables|trees)$/i, 'Output'],
];

const EDITOR_STATE =
  /^(xmi:|xsi:|xmlns|name$|expression$|type$|nullable$|operator$|size-?State|minimized|activateC|activateGlobalMap|id$)/i;

export function mapperLines(node: XmlElement): string[] {
  const data = childrenNamed(node, 'nodeData')[0];
  if (data) return outline(data);
  const old = (node.attributes.stringData ?? childrenNamed(node, 'stringData')[0]?.text ?? '').trim();
  try {
    return outline(parseXml(old));
  } catch {
    return old === '' ? [] : [old];
  }
}

function outline({ children }: XmlElement): string[] {
  return KINDS.flatMap(([pattern, kind]) =>
    children
      .filter(({ name, children: parts }) => pattern.test(name) && parts.length > 0)
      .flatMap((table) => linesOf(table, `${kind} `, '')),
  );
}

function linesOf(element: XmlElement, lead: string, indent: string): string[] {
  // The old form has most fields as elements.
  const isField = ({ children, text }: XmlElement) => children.length === 0 && text.trim() !== '';
  const fields: XmlElement['attributes'] = {
    ...element.attributes,
    ...Object.fromEntries(element.children.filter(isField).map(({ name, text }) => [name, text])),
  };
  const { name = '', expression = '', type = '' } = fields;
  const options = Object.entries(fields).flatMap(([key, value = '']) =>
    EDITOR_STATE.test(key) || /^(false)?$/.test(value) ? [] : value === 'true' ? key : `${key}: ${value.trim()}`,
  );
  const facts = [...(type.startsWith('id_') ? [type.slice(3)] : []), ...options];
  const line = `${lead}${name}${expression.trim() && ` = ${expression.trim()}`}${facts.length > 0 ? `  [${facts.join(', ')}]` : ''}`;
  const parts = element.children.filter((child) => !isField(child));
  return [
    ...(line === '' ? [] : [indent + line.replace(/\r?\n/g, `\n${indent}    `)]),
    ...parts.flatMap((part) => linesOf(part, part.name === 'globalMapKeysValues' ? 'globalMap ' : '', `${indent}  `)),
  ];
}
