// tMap: one map, with the options that give it Talend's ways.

import { asCondition } from '../../../java/conversions.ts';
import type { Step } from '../../../step.ts';
import { Unconvertible } from '../../../unconvertible.ts';
import { orMissed } from '../../columns.ts';
import { addMap } from '../map-plan.ts';
import { inDiskOrder } from './disk-order.ts';
import { hasKeys, lookupOf, matchOf, type Input } from './lookups.ts';
import { flowOf, outputsOf } from './outputs.ts';
import { checkReload } from './reload.ts';
import type { Rows } from './scope.ts';
import { javaOf, readsTable, tablesOf, type MapTables } from './tables.ts';
import { keepsState, variablesOf } from './variables.ts';

export function tMap(step: Step): void {
  step.settings.ignore('LKUP_PARALLELIZE', 'CHANGE_HASH_AND_EQUALS_FOR_BIGDECIMAL', 'ENABLE_AUTO_CONVERT_TYPE');
  const tables = tablesOf(step.node);
  const [main, ...inputs] = inputsOf(step, tables);
  const dies = step.settings.flag('DIE_ON_ERROR', true);
  for (const input of inputs) checkLookup(step, input, tables, dies);
  const { seesMisses, keepUnmatched } = missesOf(step, inputs, tables, dies);

  const feed = inDiskOrder(step, main, inputs, seesMisses);
  const own: Rows = { [main.table.name]: feed };
  let [joined, orNot] = [own, own];
  const lookups = inputs.map((input) => {
    const lookup = lookupOf(step, input, joined, seesMisses);
    joined = { ...joined, [input.table.name]: lookup.join === 'inner' ? lookup.feed : orMissed(lookup.feed) };
    orNot = { ...orNot, [input.table.name]: orMissed(lookup.feed) };
    return lookup;
  });
  const { vars, rows } = variablesOf(step, tables.variables, keepUnmatched ? orNot : joined);
  const outputs = outputsOf(step, tables.outputs, {
    joined: { ...joined, ...rows },
    unmatched: keepUnmatched ? { ...orNot, ...rows } : own,
    errors: own,
  });
  addMap(step, feed, {
    filter: main.table.filter && asCondition(step.java(main.table.filter, own)),
    lookups,
    vars,
    outputs,
    keepUnmatched: keepUnmatched || undefined,
    onError: dies || outputs.some(({ catches }) => catches === 'errors') ? undefined : 'drop',
  });
}

/** The main input, then the lookups in the order of their tables. */
function inputsOf(step: Step, tables: MapTables): [Input, ...Input[]] {
  const all = tables.inputs.flatMap((table) =>
    step.inputs.filter(({ connection }) => connection.label === table.name).map((flow) => ({ table, flow })),
  );
  const main = all.find(({ flow }) => flow === step.input());
  if (main === undefined || all.length < step.inputs.length)
    throw new Unconvertible('One of its inputs has no table. Open the tMap in Talend, and save the job.');
  return [main, ...all.filter((input) => input !== main)];
}

function checkLookup(step: Step, input: Input, tables: MapTables, dies: boolean): void {
  const { name, reloads, isInnerJoin, filter } = input.table;
  if (reloads) checkReload(step, input);
  if (matchOf(input) === 'all' && !dies) {
    throw new Unconvertible(
      `It goes on after errors, and \`${name}\` has many matches. Here an error would drop them all. Have it die on errors.`,
    );
  }
  const isRead = readsTable([...tables.inputs, ...tables.variables, ...tables.outputs].flatMap(javaOf), name);
  if (!hasKeys(input) && input.table.matchingMode !== 'ALL_ROWS' && input.table.matchingMode !== undefined) {
    if (isRead || isInnerJoin || filter || matchOf(input) === 'all')
      throw new Unconvertible(
        `Its lookup \`${name}\` has no key, and so may never match in Talend. Give it one there, or the match model All rows.`,
      );
  }
}

/** In Talend, every miss of an inner lookup goes through the variables. Our map does so only if asked. */
function missesOf(step: Step, lookups: readonly Input[], { variables, outputs }: MapTables, dies: boolean) {
  const rejects = outputs.filter((table) => table.catchesUnmatched && flowOf(step, table));
  const lastInner = lookups.findLastIndex(({ table }) => table.isInnerJoin);
  const variablesMatter = keepsState(variables) || (!dies && variables.some(({ entries }) => entries.length > 0));
  const beyondMain = [...lookups.map(({ table }) => table), ...variables];
  const readsMore = beyondMain.some(({ name }) => readsTable(rejects.flatMap(javaOf), name));
  const missesOften = lookups.some(
    (lookup, at) => matchOf(lookup) === 'all' && (at < lastInner || (at === lastInner && lookup.table.filter)),
  );
  return {
    seesMisses: lastInner >= 0 && (rejects.length > 0 || variablesMatter),
    keepUnmatched: readsMore || (lastInner >= 0 && variablesMatter) || (rejects.length > 0 && missesOften),
  };
}
