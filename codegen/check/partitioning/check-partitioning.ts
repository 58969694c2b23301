// Runs the pass, and turns its findings into diagnostics with fixes that are known to work.

import { diagnostic, severityOf, type Diagnostic } from '../../../model/diagnostic.ts';
import { applyFix, type Fix } from '../../../model/fix.ts';
import type { GraphNode, Report } from '../../resolve/graph.ts';
import { isSequential, knownColumns, type ResolvedJob } from '../../resolve/resolve.ts';
import { checkLinkSettings } from '../link-settings.ts';
import type { Crossing } from './crossing.ts';
import type { Finding } from './findings.ts';
import { allAuto, candidateFixes } from './fixes.ts';
import { messageFor } from './messages.ts';
import { crossingsOf, runPass, type Pass } from './pass.ts';

/** Gives what is known of each link, as far as the job's errors allow. */
export function checkPartitioning(resolved: ResolvedJob, report: Report): Map<string, Crossing> {
  const sound = soundNodes(resolved, report);
  const crossings = new Map<string, Crossing>();
  for (const subjob of resolved.subjobs) {
    const members = new Set(subjob.nodes);
    const nodes = sound.filter((node) => members.has(node));
    const pass = runPass(resolved, nodes, resolved.job);
    const own = crossingsOf(pass);
    for (const [name, crossing] of own) crossings.set(name, crossing);
    // Copies on a map's main link are found once for each lookup.
    const findings = new Map(pass.findings.map((finding) => [identityOf(finding), finding]));
    for (const finding of findings.values())
      report(diagnose(finding, resolved, workingFixes(finding, pass, own, resolved, nodes)));
  }
  return crossings;
}

/** In flow order, the nodes that have no error in them, on their links or upstream. */
function soundNodes(resolved: ResolvedJob, report: Report): GraphNode[] {
  const sound = new Set<GraphNode>();
  for (const node of resolved.flowOrder) {
    if (resolved.results.get(node)?.behaviour === undefined) continue;
    const verdicts = node.incoming.map(
      (link) =>
        checkLinkSettings(link, knownColumns(resolved, link) ?? [], isSequential(resolved, node), report) &&
        sound.has(link.from.node),
    );
    if (verdicts.every(Boolean)) sound.add(node);
  }
  return [...sound];
}

function identityOf(finding: Finding): string {
  return [finding.code, finding.node, finding.on?.name, 'by' in finding ? finding.by : ''].join(' ');
}

/** A fix works if the pass, run again with it, no longer has the finding and has no new warning. */
function workingFixes(
  finding: Finding,
  pass: Pass,
  crossings: ReadonlyMap<string, Crossing>,
  resolved: ResolvedJob,
  nodes: readonly GraphNode[],
): Fix[] {
  const { job } = resolved;
  const known = new Set(pass.findings.map(identityOf));
  known.delete(identityOf(finding));
  const works = (fix: Fix) =>
    (fix.links === undefined && fix.parallel === undefined) ||
    runPass(resolved, nodes, applyFix(job, fix), pass).findings.every(
      (left) =>
        known.has(identityOf(left)) || (severityOf(left.code) === 'hint' && identityOf(left) !== identityOf(finding)),
    );
  const fixes = candidateFixes(finding, job, crossings).filter(works);
  return fixes.length > 0 || finding.code === 'redundant-sort' ? fixes : [allAuto(finding, crossings)];
}

function diagnose(finding: Finding, { job }: ResolvedJob, fixes: readonly Fix[]): Diagnostic {
  const involved = ('paired' in finding ? finding.paired?.links : undefined) ?? (finding.on ? [finding.on] : []);
  const origins = involved.map(({ flow, arriving }) => {
    if (finding.code === 'order-lost' || finding.code === 'unsorted-input') return arriving.orderLostOn;
    return ('by' in finding && finding.by === 'route' ? flow : arriving).placedBy?.link;
  });
  const links = [...new Set([...involved.map(({ name }) => name), ...origins.filter((link) => link !== undefined)])];
  return {
    ...diagnostic(finding.code, messageFor(finding, job), { node: finding.node, link: finding.on?.name }),
    links,
    fixes,
  };
}
