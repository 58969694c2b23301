// The columns' paths as trees, so that an element is tried only against the steps that have its name.

import type { Column } from '../../model/values/column.ts';
import { pathOfColumn, type XmlPathStep, type ValuePath } from '../../model/values/xml-path.ts';
import { JobError } from '../run/job-error.ts';

export interface Route {
  /** The columns whose paths end here. */
  readonly ends: { readonly column: number; readonly take: ValuePath['take'] }[];
  /** By local name, and under `*` those for any name. */
  readonly branches: Map<string, { readonly step: XmlPathStep; readonly route: Route }[]>;
}

export interface ColumnRoutes {
  readonly paths: readonly ValuePath[];
  /** Those that start at the record. */
  readonly own: Route;
  /** Those that start above it. They are followed from every element, since any may turn out to hold a record. */
  readonly inherited: Route | undefined;
}

const newRoute = (): Route => ({ ends: [], branches: new Map() });

export function columnRoutes(node: string, columns: readonly Column[]): ColumnRoutes {
  const own = newRoute();
  let inherited: Route | undefined;
  const paths = columns.map((declared, column) => {
    const path = pathOfColumn(declared);
    if ('fault' in path) throw new JobError(`"from" of the column ${declared.name} ${path.fault}.`, { node });
    const start = path.up === 0 ? own : (inherited ??= newRoute());
    path.steps.reduce(branch, start).ends.push({ column, take: path.take });
    return path;
  });
  return { paths, own, inherited };
}

function branch({ branches }: Route, step: XmlPathStep): Route {
  const named = branches.get(step.name.local) ?? [];
  const route = named.find((one) => one.step.text === step.text)?.route;
  if (route !== undefined) return route;
  const added = { step, route: newRoute() };
  branches.set(step.name.local, [...named, added]);
  return added.route;
}
