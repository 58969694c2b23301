// Talend's contexts become variables, and their sets environments.

import type { Conversion } from '../conversion.ts';
import { addVariable } from '../draft.ts';
import type { ContextParameter, TalendJob } from '../item/process.ts';
import { columnTypeOf, javaTypeOf, type JavaType } from '../schema.ts';
import { contextValue, unquoted } from './context-values.ts';
import { isSecret } from './secrets.ts';

type Written = string | number | boolean;

/** How one context variable is held. It follows from the job alone, so a caller can know it of its child. */
export interface ContextVariable {
  readonly name: string;
  readonly type: JavaType;
  readonly comment: string;
  readonly isSecret: boolean;
  /** It is null in some set, and so is held as text, which is empty then. */
  readonly isText: boolean;
  readonly fault?: string;
  /** By set. */
  readonly values: ReadonlyMap<string, Written>;
}

const TEXT_TYPES = /^id_(String|Password|File|Directory|Object|Resource|List Of Value)$/;

export function defaultSetOf({ contexts, defaultContext }: TalendJob): string {
  return (contexts.has(defaultContext) ? defaultContext : contexts.keys().next().value) || 'Default';
}

export function contextVariablesOf(job: TalendJob): ContextVariable[] {
  const declared = new Map(job.contexts.get(defaultSetOf(job))?.map((parameter) => [parameter.name, parameter]));
  return [...declared.values()].map((parameter) => describe(job, parameter));
}

function describe(job: TalendJob, { name, type: given, value, comment }: ContextParameter): ContextVariable {
  const declared = TEXT_TYPES.test(given) ? 'String' : javaTypeOf(given);
  const type = declared === 'BigDecimal' ? 'DecimalText' : declared;
  const texts = [...job.contexts].map(
    ([set, all]) => [set, unquoted(all.find((one) => one.name === name)?.value ?? value)] as const,
  );
  const read = texts.map(([set, text]) => [set, contextValue(text, type)] as const);
  const isText =
    read.some(([, one]) => one === null || one === undefined) || /^(Object|List|Dynamic|Document|byte\[\])$/.test(type);
  const isUnread = read.some(([, one]) => one === undefined) || (given === 'id_List Of Value' && /[;[]/.test(value));
  const hidden =
    type === 'String' &&
    (given === 'id_Password' ||
      isSecret(
        job,
        name,
        texts.map(([, text]) => text),
      ));
  return {
    name,
    type,
    comment,
    isSecret: hidden,
    isText,
    ...(isUnread && {
      fault: `The value of the context variable \`${name}\` cannot be read as ${given.replace('id_', '')}.`,
    }),
    values: new Map(read.map(([set, one]) => [set, isText ? String(one ?? '') : (one ?? '')])),
  };
}

export function convertContexts(conversion: Conversion): void {
  const { source, draft } = conversion;
  const sets = new Set([defaultSetOf(source), ...[...source.contexts.keys()].filter(Boolean)]);
  const variables = contextVariablesOf(source).map((variable) => declare(conversion, variable));
  const overrides = (set: string) =>
    variables.flatMap(({ variable, usual, values }) => {
      const value = values.get(set);
      return value === undefined || value === usual ? [] : [[variable, value] as const];
    });
  draft.environments = Object.fromEntries([...sets].map((set) => [set, Object.fromEntries(overrides(set))]));
}

function declare({ source, project, draft }: Conversion, given: ContextVariable) {
  const { name, type, comment, isText, fault } = given;
  const mapped = (value: Written) => (typeof value === 'string' && type === 'String' ? project.mapPath(value) : value);
  const values = new Map([...given.values].filter(() => !given.isSecret).map(([set, value]) => [set, mapped(value)]));
  const usual = values.get(defaultSetOf(source));
  const variable = addVariable(draft, name, {
    type: isText ? 'string' : columnTypeOf({ name, type }),
    ...(given.isSecret ? { secret: true } : { value: usual ?? '' }),
    ...(comment.trim() !== '' && !given.isSecret && { description: comment }),
  });
  draft.contextSlots.set(name, { variable, type, isText, fault, mayBeNull: false, readers: [], setters: [] });
  if (variable !== name)
    draft.remarks.push({ kind: 'note', text: `The context variable \`${name}\` is called \`${variable}\` here.` });
  return { variable, usual, values };
}
