// Takes one node from its settings and its input columns to its behaviour.

import type { Behaviour, InputLink, Surroundings } from '../../components-lib/component.ts';
import {
  diagnostic,
  formatPath,
  severityOf,
  type Diagnostic,
  type DiagnosticCode,
  type SettingPath,
} from '../../model/diagnostic.ts';
import type { JobProject } from '../../model/job-project.ts';
import { contextColumns, NODE_KEYS, settingsOf, type Job } from '../../model/job.ts';
import { findFaults } from '../../model/schema-faults.ts';
import type { Column } from '../../model/values/column.ts';
import { compileCode, compileExpressions, type CompiledExpressions } from '../check/expressions/remembered.ts';
import { withState } from '../check/expressions/state/stateful-nodes.ts';
import { linksInto, linksOutOf, marksOf, type GraphLink, type GraphNode, type Report } from './graph.ts';
import { checkReference } from './references.ts';

export interface NodeResult {
  readonly summary: string;
  /** Undefined after a fault here or upstream. */
  readonly behaviour?: Behaviour;
  /** The names that its expressions use or declare. */
  readonly ownNames: readonly string[];
  /** What its expressions may keep between rows. */
  readonly state?: readonly string[];
}

type Detail = Pick<Diagnostic, 'path' | 'span' | 'repairs'>;

export function resolveNode(
  job: Job,
  node: GraphNode,
  columnsOf: (link: GraphLink) => readonly Column[] | undefined,
  report: Report,
  project?: JobProject,
): NodeResult {
  const { name, component } = node;
  const ownNames: string[] = [];
  let errors = 0;
  function fault(path: SettingPath, message: string, code: DiagnosticCode = 'invalid-setting', place: Detail = {}) {
    const subject = path.length === 0 ? `\`${name}\`` : `In \`${name}\`, \`${formatPath(path)}\``;
    report(diagnostic(code, `${subject} ${message}`, { node: name, path, ...place }));
    if (severityOf(code) === 'error') errors++;
  }

  if (component === undefined) return { summary: '', ownNames };
  const settings = settingsOf(node.source);
  const configured = component.configure(settings);
  if (configured === undefined) {
    for (const { path, message, unknownKey } of findFaults(component.schema, settings, NODE_KEYS)) {
      if (unknownKey === undefined) fault(path, message);
      else fault(path, message, 'invalid-job', { path: [...path, unknownKey] });
    }
    return { summary: '', ownNames };
  }
  const { summary } = configured;
  if (!isFullyLinked(node) || !node.incoming.every(columnsOf)) return { summary, ownNames };

  const toInput = (link: GraphLink): InputLink => ({ name: link.name, columns: columnsOf(link) ?? [] });
  const context = contextColumns(job);
  const state: string[] = [];
  function accept(compiled: CompiledExpressions) {
    for (const { path, message, code, span, repairs } of compiled.faults) {
      fault(path, message, code, { ...(span && { span }), ...(repairs && { repairs }) });
    }
    ownNames.push(...compiled.ownNames);
    state.push(...compiled.state);
    return compiled.faults.length === 0 ? compiled.expressionAt : undefined;
  }
  const surroundings: Surroundings = {
    node: name,
    job: {
      variables: context,
      links: Object.keys(job.links ?? {}),
      nodes: Object.keys(job.nodes),
      called: (path) => new Map(Object.entries(project?.called ?? {})).get(path),
      recalledColumns(setting) {
        const [link] = node.recalls?.incoming ?? [];
        if (node.recalls === undefined) fault([setting], 'must name a `keep-rows` node of this job.');
        const owner = node.recalls?.recalls?.name;
        if (owner) fault([setting], `names a node that adds its rows to those of \`${owner}\`. Name that one.`);
        return link && columnsOf(link);
      },
    },
    inputs: (port) => linksInto(node, port).map(toInput),
    input(port) {
      const [link] = linksInto(node, port);
      if (link === undefined) throw new TypeError(`${name}.${port} has no link`);
      return toInput(link);
    },
    isLinked: (port) => linksOutOf(node, port).length > 0,
    fault,
    compile: (requests) => accept(compileExpressions(requests, context, project?.routines)),
    compileCode: (request) => accept(compileCode(request, context, project?.routines)),
  };

  const [allInputs, variables] = [node.incoming.map(toInput), Object.keys(job.context ?? {})];
  for (const marked of marksOf(node)) {
    checkReference(marked, surroundings, allInputs, variables);
  }
  const behaviour = errors === 0 ? configured.resolve(surroundings) : undefined;
  if (behaviour === undefined || errors > 0) return { summary, ownNames };
  if (behaviour.unfinished !== undefined) fault([], behaviour.unfinished);
  return { summary, ownNames, state, behaviour: withState(behaviour, node, state, report) };
}

function isFullyLinked(node: GraphNode): boolean {
  return node.inputPorts.every(({ name, many, optional }) => {
    const { length } = linksInto(node, name);
    return (length > 0 || optional) && (length < 2 || many);
  });
}
