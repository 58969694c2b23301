// The values that a node's SQL binds: variables, the input's columns, and what must be computed from those first.

import { member } from '../../../../components-lib/code.ts';
import { namesOf } from '../../../../model/column-types.ts';
import { isParameterName } from '../../../../model/values/sql-parameters.ts';
import type { Flow } from '../../conversion.ts';
import { isDrawn, type JavaValue } from '../../java/values.ts';
import { freeName } from '../../names.ts';
import { columnTypeOf } from '../../schema.ts';
import type { Pipe, Step } from '../../step.ts';
import { plainCopies, reshaped, type MapColumn } from '../reshape.ts';
import { variableIn } from '../setting-values.ts';

export class Bindings {
  readonly step: Step;
  readonly #input: Flow | undefined;
  readonly #columns: readonly string[];
  /** By their code. */
  readonly #names = new Map<string, string>();
  readonly #computed: MapColumn[] = [];

  constructor(step: Step) {
    this.step = step;
    [this.#input] = step.inputs;
    this.#columns = namesOf(this.#input?.columns ?? []);
  }

  java(source: string): JavaValue {
    const input = this.#input;
    return this.step.java(source, input && { [input.connection.label]: input });
  }

  /** The name under which SQL finds the value. */
  nameOf(value: JavaValue, role = 'value'): string {
    if (isDrawn(value)) return this.#compute(value, role);
    const name = this.#names.get(value.code) ?? this.#plainName(value) ?? this.#compute(value, role);
    this.#names.set(value.code, name);
    return name;
  }

  /** The rows for the node that runs the SQL, and the names of their columns. All of the input's are among them. */
  rows(): { pipe: Pipe; columns: string[] } {
    const pipe = this.step.from();
    const made = [...plainCopies(pipe.link, this.#columns), ...this.#computed];
    return { pipe: reshaped(pipe, this.#columns, made, 'values'), columns: namesOf(made) };
  }

  /** A name that is both a column's and a variable's binds neither. */
  #plainName({ code }: JavaValue): string | undefined {
    const column = this.#columns.find((name) => member(this.#input?.name ?? '', name) === code);
    const name = column ?? variableIn(code);
    if (name === undefined || !isParameterName(name)) return undefined;
    return this.#columns.includes(name) && this.step.conversion.draft.context.has(name) ? undefined : name;
  }

  #compute(value: JavaValue, role: string): string {
    const type = value.type === 'null' ? 'string' : columnTypeOf({ name: role, type: value.type });
    if (this.#input === undefined) return this.step.hoist(value, role, type);
    const taken = [...this.#columns, ...namesOf(this.#computed), ...this.step.conversion.draft.context.keys()];
    const name = freeName(role, new Set(taken));
    this.#computed.push({ name, value: value.code, type });
    return name;
  }
}
