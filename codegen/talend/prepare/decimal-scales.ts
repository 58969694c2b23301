// A decimal forgets how many decimals each value has, and a BigDecimal does not. Where that shows, text carries them.

import type { Remark } from '../draft.ts';
import { allColumnsOf, type TalendJob, type TalendNode } from '../item/process.ts';
import type { XmlElement } from '../item/xml.ts';
import { ScaleShows } from '../java/conversions.ts';
import { Settings } from '../settings.ts';
import { retyped } from './retype.ts';

const PRINTS = /^(tFileOutput(?!Excel)|tAdvancedFileOutputXML|tDenormalize|tWrite(JSON|XML)Field)/;
/** A database gives all values of a column one scale, and these do not. */
const READS_TEXT = /^(tFileInput|tFixedFlowInput|tRowGenerator|tExtract|tConvertType)/;

const decimalsOf = (node: TalendNode) => allColumnsOf(node).filter(({ type }) => type === 'BigDecimal');

function printsScale(node: TalendNode): boolean {
  return PRINTS.test(node.component) && decimalsOf(node).some(({ precision }) => precision === undefined);
}

function hasLookupKey({ attributes, children }: XmlElement, isInput = false): boolean {
  if (isInput && attributes.type === 'id_BigDecimal' && attributes.expression?.trim()) return true;
  return children.some((child) => hasLookupKey(child, isInput || child.name === 'inputTables'));
}

/** As keys, 1.5 and 1.50 differ. */
function comparesScale(node: TalendNode, decimals: ReadonlySet<string>): boolean {
  if (node.component.startsWith('tDenormalize')) return decimalsOf(node).length > 0;
  const settings = new Settings(node.parameters);
  const keys = [
    ...settings.table('UNIQUE_KEY').flatMap((row) => (row.KEY_ATTRIBUTE === 'true' ? row.SCHEMA_COLUMN : [])),
    ...[...settings.table('GROUPBYS'), ...settings.table('JOIN_KEY')].map((row) => row.INPUT_COLUMN),
  ];
  return keys.some((name = '') => decimals.has(name)) || hasLookupKey(node.element);
}

export function withDecimalText(job: TalendJob): TalendJob {
  return retyped(job, 'BigDecimal', 'DecimalText');
}

/** Gives every BigDecimal the type `DecimalText`, if the job's schemas tell that scales show. */
export function withDecimalScales(job: TalendJob): TalendJob {
  const decimals = new Set(job.nodes.flatMap(decimalsOf).map(({ name }) => name));
  const mayVary = job.nodes.some((node) => READS_TEXT.test(node.component) && decimalsOf(node).length > 0);
  const shows = job.nodes.some((node) => printsScale(node) || (mayVary && comparesScale(node, decimals)));
  return shows ? withDecimalText(job) : job;
}

/** Whether an expression does shows only when it is translated. */
export function wantsScales(remarks: readonly Remark[]): boolean {
  const { message } = new ScaleShows();
  return remarks.some(({ text }) => text.includes(message));
}

export function hasPlainDecimals({ nodes }: TalendJob): boolean {
  return nodes.some((node) => decimalsOf(node).length > 0);
}
