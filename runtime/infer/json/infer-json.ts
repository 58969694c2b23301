import type { Inference, InferenceNote } from '../../../model/inference.ts';
import type { Column } from '../../../model/values/column.ts';
import { formatJsonPath } from '../../../model/values/json-path.ts';
import { fileError } from '../../files/file-error.ts';
import { Cursor } from '../../json/cursor.ts';
import { formatOfText, jsonSource, type JsonOptions, type JsonFile } from '../../json/json-reading.ts';
import { Shape } from '../../json/shape.ts';
import type { Spelling } from '../../records/record-values.ts';
import type { SourceRecord } from '../../records/record.ts';
import { inferCells } from '../records/infer-cells.ts';
import { takeSample } from '../records/sample.ts';
import { readHead } from '../text-head.ts';
import { recordPaths } from './find-records.ts';
import { flatten, type Field } from './flatten.ts';

/** A wide sample holds a cell for each column of each record, however few the record has. */
const CELL_BYTES = 4;

export async function inferJson(file: JsonFile, given: JsonOptions, spelling: Spelling): Promise<Inference> {
  const notes: InferenceNote[] = [];
  const remark = (message: string) => notes.push({ kind: 'remark', message });
  const head = await readHead(file, given.encoding ?? file.encoding);
  if (head.guessed) remark(`It is read as ${head.guessed}, since it is not UTF-8.`);
  const isOpen = given.records === undefined && formatOfText(file, head, given) === 'document';
  const [found, ...others] = isOpen ? recordPaths(head) : [];
  if (found !== undefined) {
    const choices = others
      .slice(0, 5)
      .map((path) => `\`${path}\``)
      .join(', ');
    remark(
      `The records are taken from \`${found}\`. Set "records" to ${choices && `${choices} for others, or to `}\`$\` for the whole as one.`,
    );
  }

  let options = { ...given, records: given.records ?? found };
  let shape = await shapeOf(file, options);
  // Lines that are lists of objects are each a batch of records.
  if (options.records === undefined && shape.lists > 0 && shape.items && shape.items.objects === shape.items.count) {
    options = { ...options, records: '$' };
    shape = await shapeOf(file, options);
  }
  const fields = flatten(shape, { isKeyed: /(?:^|\.)\*$/.test(options.records ?? '') }, notes);
  const { items, sample } = await sampleOf(file, options, fields);
  const sound = items.filter(({ fault }) => fault === undefined);
  const bad = items.find(({ fault }) => fault !== undefined);
  if (bad) remark(`Line ${bad.line} will be rejected: ${bad.fault ?? ''}.`);
  const cells = fields.map((field, at) => ({ ...field, cells: sound.map((record) => record.cells[at] ?? null) }));
  const typed = inferCells(cells, sample, spelling);
  for (const [key, member] of shape.members) {
    if (!member.items?.objects) continue;
    const path = nestedPath(options.records, key, head.bytes);
    remark(
      `\`${key}\` is a list of objects, and stays JSON. For a row each, set "records" to \`${path}\`, and reach outer values by \`../name\`.`,
    );
  }
  const settings = { ...(options.records !== given.records && { records: options.records }), ...typed.settings };
  return { ...typed, settings, notes: [...notes, ...typed.notes] };
}

function nestedPath(records: string | undefined, key: string, head: Buffer): string {
  const inner = formatJsonPath([key]).replace(/^(?!\[)/, '.');
  if (records === undefined || records === '$')
    return (/^\s*\[/.test(head.toString('latin1', 0, 1024)) ? '$[*]' : '$') + inner;
  return (/\*\]?$/.test(records) ? records : `${records}[*]`) + inner;
}

function sampleOf(file: JsonFile, options: JsonOptions, fields: readonly Field[]) {
  // A column of text takes any value as it is.
  const columns = fields.map((field): Column => ({ ...field, type: 'string', nullable: true }));
  const chunks = jsonSource(options).chunks({ file, columns, note: () => undefined });
  return takeSample(chunks, (record: SourceRecord) => record.text().length + fields.length * CELL_BYTES);
}

async function shapeOf(file: JsonFile, options: JsonOptions): Promise<Shape> {
  const { items } = await sampleOf(file, options, [{ name: '@' }]);
  const sound = items.filter(({ fault }) => fault === undefined);
  const [first] = items;
  if (first === undefined) throw fileError(file, 'has no records to find columns in.');
  if (sound.length === 0) throw fileError(file, `has no sound record. On line ${first.line}, ${first.fault ?? ''}.`);
  const shape = new Shape();
  for (const record of sound) shape.observe(new Cursor(Buffer.from(record.text())));
  return shape;
}
