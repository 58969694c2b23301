import { typeOf, type Column, type ColumnType, type Value } from '../../model/values/column.ts';
import { showValue } from '../../model/values/row-error.ts';
import { formatValue } from '../../model/values/text-form.ts';
import { toXmlName } from '../../model/values/xml-name.ts';
import { OutputBuffer } from '../files/write/output-buffer.ts';
import {
  recordWriter,
  UnwritableValue,
  type FileWriter,
  type FileWriterSettings,
  type OnWriterReject,
  type RecordEncoder,
} from '../records/record-writer.ts';
import type { Subjob } from '../run/subjob.ts';
import { hexCodeOf, escapeAttribute, escapeText, NOT_XML } from './xml-escape.ts';

export interface XmlLayout {
  readonly root?: string;
  readonly row?: string;
  /** The columns that are written as attributes. The others are elements. */
  readonly attributes?: readonly string[];
  /** The default namespace of all elements. */
  readonly namespace?: string;
}

export function xmlWriter<Row extends object>(
  subjob: Subjob,
  settings: FileWriterSettings<Row> & XmlLayout,
  onReject?: OnWriterReject<Row>,
): FileWriter<Row> {
  const makeEncoder = () => {
    for (const { name } of settings.columns.filter((column) => toXmlName(column.name) !== column.name)) {
      subjob.note(settings.node, `${showValue(name)} is no XML name, so it is written as ${toXmlName(name)}.`);
    }
    return xmlEncoder(settings.columns, settings);
  };
  return recordWriter(subjob, settings, makeEncoder, onReject);
}

function xmlEncoder(columns: readonly Column[], layout: XmlLayout): RecordEncoder {
  const { root = 'rows', row = 'row', attributes = [], namespace } = layout;
  const fields = columns.map((column) => ({
    textOf: textWriter(column.name, typeOf(column)),
    tag: toXmlName(column.name),
    isAttribute: attributes.includes(column.name),
  }));
  const output = new OutputBuffer();
  const xmlns = namespace === undefined ? '' : ` xmlns="${escapeAttribute(namespace)}"`;
  output.text(`<?xml version="1.0" encoding="UTF-8"?>\n<${root}${xmlns}>\n`);
  return {
    write(values) {
      let [start, children] = [`  <${row}`, ''];
      fields.forEach(({ textOf, tag, isAttribute }, at) => {
        const value = values[at] ?? null;
        if (value === null) return;
        if (isAttribute) start += ` ${tag}="${escapeAttribute(textOf(value))}"`;
        else children += `    <${tag}>${escapeText(textOf(value))}</${tag}>\n`;
      });
      output.text(children === '' ? `${start}/>\n` : `${start}>\n${children}  </${row}>\n`);
    },
    takeFull: () => output.takeFull(),
    takeAll() {
      output.text(`</${root}>\n`);
      return output.takeAll();
    },
  };
}

/** Timestamps and infinities take the forms of XML Schema, which other programs expect. */
function textWriter(column: string, type: ColumnType): (value: NonNullable<Value>) => string {
  if (type.kind === 'timestamp') return (value) => formatValue(value, type).replace(' ', 'T');
  if (type.kind === 'double') return (value) => formatValue(value, type).replace('Infinity', 'INF');
  if (type.kind !== 'string' && type.kind !== 'json') return (value) => formatValue(value, type);
  return (value) => {
    const text = formatValue(value, type);
    const at = text.search(NOT_XML);
    if (at < 0) return text;
    const fault = `${showValue(text)} has the character U+${hexCodeOf(text.charAt(at))}, which XML cannot hold`;
    throw new UnwritableValue(column, `${fault}. Remove it in a map`);
  };
}
