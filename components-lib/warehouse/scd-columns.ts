// Works out a dimension's columns from the settings, and holds the dimension as it stands against them.

import { columnNamed, derived, firstRepeat, namesOf, wholeDigits, widen } from '../../model/column-types.ts';
import { listNames } from '../../model/suggest.ts';
import { CHANGE_CODE } from '../../model/values/change-code.ts';
import { typeOf, type Column } from '../../model/values/column.ts';
import { refuseMismatch } from '../column-checks.ts';
import type { InputLink, Surroundings } from '../component.ts';
import type { ScdSettings } from './scd-settings.ts';

const LISTS = ['keys', 'type1', 'type0', 'untracked'] as const;
const OWN = ['surrogateKey', 'validFrom', 'validTo', 'current', 'version', 'lastSeen'] as const;

export interface DimensionLayout {
  /** The surrogate key, the input's columns, and then those about the version. */
  readonly columns: readonly Column[];
  readonly type2: readonly string[];
  readonly timeType: string;
}

/** Undefined after some faults. */
export function layOutDimension(settings: ScdSettings, surroundings: Surroundings): DimensionLayout | undefined {
  const { changedAt, surrogateKey, validFrom, openEnd } = settings;
  const input = surroundings.input('in');
  const [dimension] = surroundings.inputs('dimension');
  const listed = listedColumns(settings, surroundings);
  const stored = input.columns.filter(({ name }) => name !== changedAt || listed.includes(name));
  const type2 = namesOf(stored).filter((name) => !listed.includes(name));
  if (!hasFreeNames(settings, stored, surroundings) || !hasHistoryColumns(settings, type2, surroundings)) {
    return undefined;
  }

  const changeType = changedAt === undefined ? 'timestamp' : columnNamed(input.columns, changedAt).type;
  if (!isDateOrTimestamp(changeType)) {
    surroundings.fault(['changedAt'], `must name a date or a timestamp, but that column is ${changeType}.`);
    return undefined;
  }
  const standingType = dimension?.columns.find(({ name }) => name === validFrom)?.type;
  const timeType = settings.timeType ?? (isDateOrTimestamp(standingType) ? standingType : changeType);
  const optional = (name: string | undefined, type: string, nullable = false) =>
    name === undefined ? [] : [derived(name, type, nullable)];
  const columns = [
    derived(surrogateKey, 'int'),
    ...stored.map(({ name, type, nullable }) => derived(name, type, nullable)),
    ...optional(validFrom, timeType),
    ...optional(settings.validTo, timeType, openEnd === undefined),
    ...optional(settings.current, 'boolean'),
    ...optional(settings.version, 'int'),
    ...optional(settings.lastSeen, changeType),
  ];
  if (dimension === undefined) return { columns, type2, timeType };
  if (!hasSameNames(columns, dimension, surroundings)) return undefined;
  const fit = (column: Column) =>
    namesOf(stored).includes(column.name)
      ? fitStored(column, input.name, dimension, surroundings)
      : fitOwn(column, dimension, surroundings);
  return { columns: columns.map(fit), type2, timeType };
}

function isDateOrTimestamp(type: string | undefined): type is 'date' | 'timestamp' {
  return type === 'date' || type === 'timestamp';
}

function listedColumns(settings: ScdSettings, surroundings: Surroundings): string[] {
  const listed = LISTS.flatMap((list) => (settings[list] ?? []).map((name, at) => ({ name, path: [list, at] })));
  const repeat = listed[firstRepeat(namesOf(listed))];
  if (repeat) surroundings.fault(repeat.path, `lists \`${repeat.name}\` again. A column has one role.`);
  return namesOf(listed);
}

function hasFreeNames(settings: ScdSettings, stored: readonly Column[], surroundings: Surroundings): boolean {
  if (namesOf(stored).includes(CHANGE_CODE)) {
    surroundings.fault([], `adds the column \`${CHANGE_CODE}\`, which its input has already. Drop that in a map.`);
    return false;
  }
  const taken = [...namesOf(stored), CHANGE_CODE];
  return OWN.every((setting) => {
    const name = settings[setting];
    if (name === undefined) return true;
    if (!taken.includes(name)) return taken.push(name) > 0;
    surroundings.fault([setting], `adds the column \`${name}\`, but that name is taken.`);
    return false;
  });
}

function hasHistoryColumns(settings: ScdSettings, type2: readonly string[], surroundings: Surroundings): boolean {
  const { validFrom, validTo, current, version, openEnd } = settings;
  if (validFrom !== undefined && validTo !== undefined) return true;
  const user = validFrom ?? validTo ?? current ?? version ?? openEnd ?? settings.newVersion;
  if (type2.length === 0 && user === undefined) return true;
  const cause =
    type2.length > 0
      ? `A change to ${listNames(type2, 'or')} starts a version, unless you list the column in \`type1\`.`
      : 'Versions need both `validFrom` and `validTo`.';
  surroundings.fault([validFrom === undefined ? 'validFrom' : 'validTo'], `is missing. ${cause}`);
  return false;
}

function hasSameNames(columns: readonly Column[], dimension: InputLink, surroundings: Surroundings): boolean {
  const [wanted, given] = [namesOf(columns), namesOf(dimension.columns)];
  const missing = wanted.filter((name) => !given.includes(name));
  const extra = given.filter((name) => !wanted.includes(name));
  const link = `\`${dimension.name}\``;
  if (missing.length > 0) {
    surroundings.fault([], `needs every column of the dimension, but ${link} has no ${listNames(missing, 'or')}.`);
  } else if (extra.length > 0) {
    const advice = 'Add to the input, or drop from the dimension, what only one has.';
    surroundings.fault([], `has no values for ${listNames(extra)}, which ${link} has. ${advice}`);
  }
  return missing.length + extra.length === 0;
}

function fitStored(column: Column, link: string, dimension: InputLink, surroundings: Surroundings): Column {
  const standing = columnNamed(dimension.columns, column.name);
  refuseMismatch(surroundings, [], { link, column }, { link: dimension.name, column: standing });
  const wide = widen(column, standing);
  if ([column, standing].some((one) => wholeDigits(typeOf(one)) > wholeDigits(typeOf(wide)))) {
    surroundings.fault([], `has no type for \`${column.name}\` that holds both ${column.type} and ${standing.type}.`);
  }
  return wide;
}

function fitOwn(column: Column, dimension: InputLink, surroundings: Surroundings): Column {
  const standing = columnNamed(dimension.columns, column.name);
  if (standing.type !== column.type) {
    surroundings.fault([], `needs \`${dimension.name}.${column.name}\` to be ${column.type}, not ${standing.type}.`);
  }
  return derived(column.name, column.type, column.nullable === true || standing.nullable === true);
}
