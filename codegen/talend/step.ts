// The conversion of one Talend node, as its converter sees it.

import type { JobNode } from '../../model/job.ts';
import { jobScope } from './control/job-scope.ts';
import { flowsInto, flowsOutOf, type Conversion, type Flow } from './conversion.ts';
import { addLink, addNode, addVariable } from './draft.ts';
import { isLookup, type TalendNode } from './item/process.ts';
import { asText } from './java/conversions.ts';
import type { JavaScope } from './java/scope.ts';
import { translate } from './java/translate.ts';
import { constantText, templateText, type JavaValue } from './java/values.ts';
import { freeName } from './names.ts';
import { withMappedStart } from './project/paths.ts';
import type { TalendColumn } from './schema.ts';
import { Settings } from './settings.ts';
import { Unconvertible } from './unconvertible.ts';

/** It throws `Unconvertible` to have the node replaced by a placeholder. */
export type Converter = (step: Step) => void;

/** By Talend's name for the component. */
export type Converters = Readonly<Record<string, Converter | undefined>>;

/** Rows on their way through the nodes that stand for one Talend node. */
export interface Pipe {
  /** The name that the link into the next node will have. */
  readonly link: string;
  /** Adds the next node. `role` ends its name; the node that does the main work has none. */
  into(node: JobNode, role?: string, port?: string): Tail;
}

export interface Tail extends Pipe {
  readonly node: string;
  /** `node` or `node.port` */
  readonly from: string;
  /** Goes on from another output of the same node. */
  port(name: string): Tail;
  /** Starts these flows here. By default, those of the connector `FLOW`. */
  give(flows?: readonly Flow[]): void;
}

export class Step {
  readonly settings: Settings;
  /** The main input first, and those of a tUnite in their order. */
  readonly inputs: readonly Flow[];
  readonly node: TalendNode;
  readonly conversion: Conversion;

  constructor(node: TalendNode, conversion: Conversion) {
    this.node = node;
    this.conversion = conversion;
    this.settings = new Settings(node.parameters);
    const turnOf = ({ connection }: Flow) => Number(isLookup(connection));
    this.inputs = flowsInto(conversion, node.name).sort((a, b) => turnOf(a) - turnOf(b));
  }

  input(): Flow {
    const [flow] = this.inputs;
    if (flow === undefined) throw new Unconvertible('It has no input.');
    return flow;
  }

  /** With no connector, all of them. */
  outputs(connector?: string): Flow[] {
    return flowsOutOf(this.conversion, this.node.name).filter(
      ({ connection }) => (connector ?? connection.connector) === connection.connector,
    );
  }

  /** The node's own schema. */
  columns(connector = 'FLOW'): readonly TalendColumn[] {
    const { schemas } = this.node;
    return (schemas.find((schema) => schema.connector === connector) ?? schemas[0])?.columns ?? [];
  }

  /** Adds a node that has no input yet. */
  add(node: JobNode, role?: string): Tail {
    const name = addNode(
      this.conversion.draft,
      role ? `${this.node.name}_${role}` : this.node.name,
      node,
      this.node.name,
    );
    return this.#tail(name, name);
  }

  /** Goes on from an input. */
  from(flow: Flow = this.input()): Pipe {
    return this.#pipe(flow.name, (to) => this.end(flow, to));
  }

  /** Ends an input at `node` or `node.port`. */
  end(flow: Flow, to: string): void {
    const { links } = this.conversion.draft;
    links.set(flow.name, { ...links.get(flow.name), to });
  }

  /** Links a tail to a node that is there already, and gives the link's name. */
  join(tail: Tail, to: string): string {
    return addLink(this.conversion.draft, tail.link, { from: tail.from, to });
  }

  #pipe(link: string, connect: (to: string) => void): Pipe {
    return {
      link,
      into: (node, role, port) => {
        const tail = this.add(node, role);
        connect(port ? `${tail.node}.${port}` : tail.node);
        return tail;
      },
    };
  }

  #tail(node: string, from: string): Tail {
    const { draft } = this.conversion;
    const link = freeName(from === node ? `${node}_rows` : from, draft.links);
    return {
      ...this.#pipe(link, (to) => addLink(draft, link, { from, to })),
      node,
      from,
      port: (name) => this.#tail(node, `${node}.${name}`),
      give: (flows = this.outputs('FLOW')) => {
        for (const { name } of flows) draft.links.set(name, { ...draft.links.get(name), from });
      },
    };
  }

  scope(rows: JavaScope['rows'] = {}): JavaScope {
    return { ...jobScope(this.conversion, this.node), rows };
  }

  java(source: string, rows?: JavaScope['rows']): JavaValue {
    return translate(source, this.scope(rows));
  }

  /** Of a Java expression whose value must be known now, such as a separator. A blank one is empty text. */
  constant(source: string): string {
    if (source.trim() === '') return '';
    const constant = constantText(this.java(source));
    if (constant === undefined)
      throw new Unconvertible(`\`${source}\` is computed as the job runs, and must be fixed here.`);
    return constant;
  }

  /** Text with `${variable}`s, for a path or a name. What is more than a variable is computed before the subjob. */
  template(source: string, variable = 'text'): string {
    return this.#templateOf(this.java(source), variable);
  }

  #templateOf(value: JavaValue, variable: string): string {
    return templateText(value.pieces) ?? `\${${this.hoist(asText(value), variable)}}`;
  }

  /** The same for a path, under its new root. */
  path(source: string, variable = 'path'): string {
    const map = (path: string) => this.conversion.project.mapPath(path);
    const value = this.java(source);
    const moved = value.pieces ? source : withMappedStart(source, map);
    return moved === source ? map(this.#templateOf(value, variable)) : this.template(moved, variable);
  }

  /** Has a value computed into a new variable just before this node's subjob, and gives the variable's name. */
  hoist({ code }: JavaValue, role: string, type = 'string'): string {
    const { draft } = this.conversion;
    const variable = addVariable(draft, `${this.node.name}_${role}`, { type });
    draft.hoisted.push({ origin: this.node.name, variable, code });
    return variable;
  }

  /** Tells in the report of a difference that changes no row. */
  note(text: string): void {
    this.conversion.draft.remarks.push({ kind: 'note', origin: this.node.name, text });
  }
}
