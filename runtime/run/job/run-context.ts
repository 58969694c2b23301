import { typeOf, type Value } from '../../../model/values/column.ts';
import { formatValue } from '../../../model/values/text-form.ts';
import { gatherGiven, parseVariables } from '../context-values.ts';
import type { GivenText } from '../given-text.ts';
import type { JobSettings, VariableDefinition } from '../job-definition.ts';
import type { RunOptions } from '../run-options.ts';
import { Variables, type Variable } from '../variables.ts';

const URL_PASSWORD = /(?<=:\/\/[^:/]*:).*(?=@)|(?<=password=)[^&;]*/gis;
const LONGEST_SHOWN = 200;

/** The variables of one run of a job. They change only between subjobs. */
export class RunContext {
  private readonly definitions: ReadonlyMap<string, VariableDefinition>;
  private readonly initial: readonly Variable[];
  private current: Variables;

  /** `given` has the weakest first. `hidden` are the secrets of the jobs that called this one. */
  constructor(
    job: JobSettings,
    private readonly given: readonly GivenText[],
    private readonly hidden: readonly Variable[] = [],
  ) {
    this.definitions = new Map(Object.entries(job.context ?? {}));
    this.initial = parseVariables(job, given);
    this.current = this.holding(this.initial);
  }

  get variables(): Variables {
    return this.current;
  }

  definitionOf(name: string): VariableDefinition | undefined {
    return this.definitions.get(name);
  }

  /** The variable whose name differs from this one at most in case. */
  nameLike(name: string): string | undefined {
    return [...this.definitions.keys()].find((known) => known.toLowerCase() === name.toLowerCase());
  }

  /** Whoever started the run chose its value, so nothing that the job loads may replace it. */
  isChosen(name: string): boolean {
    return this.chosenText(name) !== undefined;
  }

  chosenText(name: string): string | undefined {
    const given = this.given.findLast((one) => one.name === name);
    return given?.isChosen ? given.text : undefined;
  }

  /** These variables and their values, for a report. A password in a URL is masked even where it is no secret. */
  show(names: readonly string[]): string {
    const shown = this.current.all
      .filter(({ name }) => names.includes(name))
      .map(({ name, type, secret, value }) => {
        const text = secret ? '***' : this.current.redact(formatValue(value, typeOf({ type })));
        const masked = text.replace(URL_PASSWORD, '***');
        return `${name} = ${masked.length > LONGEST_SHOWN ? `${masked.slice(0, LONGEST_SHOWN)}…` : masked}`;
      });
    return shown.join(', ');
  }

  assign(name: string, value: NonNullable<Value>): void {
    const { type = 'string', secret = false } = this.definitions.get(name) ?? {};
    this.current = this.holding([...this.others(name), { name, type, secret, value }]);
  }

  /** Gives it the value that it started with, or none. */
  reset(name: string): void {
    this.current = this.holding([...this.others(name), ...this.initial.filter((one) => one.name === name)]);
  }

  /** The context of a job that this one calls. `passed` overrules what it inherits. */
  ofChild(child: JobSettings, env: RunOptions['env'], passed: readonly GivenText[], inherits: boolean): RunContext {
    const own = gatherGiven(child, { env: child.environments && env, set: [] });
    const inherited = this.current.all
      .filter(({ name }) => inherits && Object.hasOwn(child.context ?? {}, name))
      .map(({ name, type, value }) => ({
        name,
        text: formatValue(value, typeOf({ type })),
        origin: 'the calling job',
        isChosen: this.isChosen(name),
      }));
    // No variable's name has a space.
    const secrets = this.current.all.filter(({ secret }) => secret).map((one) => ({ ...one, name: ` ${one.name}` }));
    return new RunContext(child, [...own, ...inherited, ...passed], secrets);
  }

  private others(name: string): Variable[] {
    return this.current.all.filter((one) => one.name !== name && this.definitions.has(one.name));
  }

  private holding(known: readonly Variable[]): Variables {
    const unset = [...this.definitions.keys()].filter((name) => !known.some((one) => one.name === name));
    return new Variables([...known, ...this.hidden], unset);
  }
}
