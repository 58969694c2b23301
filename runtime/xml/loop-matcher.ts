// Tells which elements a loop path leads to, as they open.

import { parseLoop, type XmlPathStep } from '../../model/values/xml-path.ts';
import { JobError } from '../run/job-error.ts';
import type { Element, Prefixes } from './element.ts';

const NONE: readonly number[] = [];

export class LoopMatcher {
  private readonly steps: readonly XmlPathStep[];
  /** For the document and each open element, the steps that its children may take. */
  private readonly awaited: (readonly number[])[] = [[0]];

  constructor(
    node: string,
    loop: string,
    private readonly prefixes: Prefixes,
  ) {
    const steps = parseLoop(loop);
    if ('fault' in steps) throw new JobError(`"loop" ${steps.fault}.`, { node });
    this.steps = steps;
  }

  /** Whether the element is a record. */
  open(element: Element): boolean {
    const awaited = this.awaited.at(-1) ?? NONE;
    if (awaited.length === 0) {
      this.awaited.push(NONE);
      return false;
    }
    const next: number[] = [];
    let isRecord = false;
    for (const at of awaited) {
      const step = this.steps[at];
      if (step?.isDeep && !next.includes(at)) next.push(at);
      if (step === undefined || !element.passes(step, this.prefixes)) continue;
      if (at === this.steps.length - 1) isRecord = true;
      else if (!next.includes(at + 1)) next.push(at + 1);
    }
    this.awaited.push(next);
    return isRecord;
  }

  close(): void {
    this.awaited.pop();
  }

  /** Whether the path names the innermost open element as one whose children are the records. */
  isInContainer(): boolean {
    return this.steps.at(-1)?.isDeep === false && (this.awaited.at(-1) ?? NONE).includes(this.steps.length - 1);
  }
}
