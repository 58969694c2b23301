// Follows the columns' paths through the elements as they stream by. No tree is built: only what is found is kept.

import { Capture } from './capture.ts';
import type { ColumnRoutes, Route } from './column-routes.ts';
import { Element, type Prefixes } from './element.ts';
import type { Attributes } from './xml-parser.ts';

/** An element, and what the paths that start at it have found, by column. */
export class Scope extends Element {
  readonly found: (Capture | undefined)[] = [];
  isClosed = false;
  /** The columns whose values have gone into rows while it was still open. */
  given: Set<number> | undefined;
  /** The paths that have come this far, and where each started. */
  readonly walks: { readonly route: Route; readonly start: Scope }[] = [];
  /** How many captures were taking text when it opened. Those after them are its own. */
  outerCaptures = 0;
  /** Among all the elements in its parent, from 1. */
  readonly position: number;
  private children = 0;

  constructor(
    name: string,
    attributes: Attributes,
    override readonly parent: Scope | undefined,
  ) {
    super(name, attributes, parent);
    this.position = parent === undefined ? 1 : ++parent.children;
  }

  above(levels: number): Scope | undefined {
    return levels === 0 ? this : this.parent?.above(levels - 1);
  }
}

export class ValueFinder {
  private readonly taking: Capture[] = [];

  /** `onLate` hears of a match for a column that rows have already been given. */
  constructor(
    private readonly routes: ColumnRoutes,
    private readonly prefixes: Prefixes,
    private readonly onLate: (column: number) => never,
  ) {}

  open(scope: Scope, isRecord: boolean): void {
    const { parent } = scope;
    scope.outerCaptures = this.taking.length;
    if (parent !== undefined) {
      for (let at = parent.outerCaptures; at < this.taking.length; at++) this.taking[at]?.addChild(scope);
      for (const { route, start } of parent.walks) {
        this.follow(scope, route, scope.local, start);
        this.follow(scope, route, '*', start);
      }
    }
    if (isRecord) this.arrive(scope, this.routes.own, scope);
    if (this.routes.inherited) this.arrive(scope, this.routes.inherited, scope);
  }

  text(scope: Scope, text: string): void {
    for (let at = 0; at < this.taking.length; at++) this.taking[at]?.addText(text, at >= scope.outerCaptures);
  }

  close(scope: Scope): void {
    scope.isClosed = true;
    while (this.taking.length > scope.outerCaptures) {
      const capture = this.taking.pop();
      if (capture) capture.isComplete = true;
    }
  }

  private follow(scope: Scope, { branches }: Route, name: string, start: Scope): void {
    const named = branches.get(name);
    if (named === undefined) return;
    for (const { step, route } of named) if (scope.passes(step, this.prefixes)) this.arrive(scope, route, start);
  }

  private arrive(scope: Scope, route: Route, start: Scope): void {
    if (route.branches.size > 0) scope.walks.push({ route, start });
    for (const { column, take } of route.ends) {
      if (take === 'name()') this.keep(start, column, Capture.of(scope.name, scope.local));
      else if (take === 'position()') this.keep(start, column, Capture.of(scope.name, String(scope.position)));
      else if (typeof take === 'string') this.keep(start, column, new Capture(scope.name, take, scope.isNil()));
      else {
        for (const name of scope.attributesFor(take, this.prefixes)) {
          this.keep(start, column, Capture.of(scope.name, scope.attributes[name] ?? '', name));
        }
      }
    }
  }

  private keep(start: Scope, column: number, capture: Capture): void {
    if (start.given?.has(column)) this.onLate(column);
    const first = start.found[column];
    if (first !== undefined) {
      first.addMatch(capture);
      return;
    }
    start.found[column] = capture;
    if (!capture.isComplete) this.taking.push(capture);
  }
}
