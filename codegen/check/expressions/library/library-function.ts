/** A function of the standard library, as its source in `runtime/library/` declares it. */
export interface LibraryFunction {
  /** `Text.left` */
  readonly name: string;
  /** `text: string`, `count?: number` or `...values: Scalar[]` */
  readonly parameters: readonly string[];
  readonly result: string;
  readonly description: string;
  /** A call, and after an arrow what it gives, if that is always the same. */
  readonly example: string;
  /** The routines of Talend that it stands in for. */
  readonly talend?: readonly string[];
  readonly keepsState?: boolean;
}

export interface Parameter {
  readonly name: string;
  readonly type: string;
  /** An `exact` one takes an exact number as it is held, a `scalar` one as its text, and a `double` one rounded. */
  readonly takes: 'exact' | 'scalar' | 'double' | 'plain';
}

export function parameterAt({ parameters }: LibraryFunction, index: number): Parameter | undefined {
  const last = parameters.at(-1);
  const declared = parameters[index] ?? (last?.startsWith('...') ? last : '');
  const [, name, type] = /(\w+)\??: (.*)/.exec(declared) ?? [];
  if (name === undefined || type === undefined) return undefined;
  if (type === 'Double') return { name, type, takes: 'double' };
  return { name, type, takes: type.includes('Exact') ? 'exact' : type.includes('Scalar') ? 'scalar' : 'plain' };
}

export function givesExact({ result }: LibraryFunction): boolean {
  return result.includes('Exact');
}

/** Its parameters where each may be null, which then is the result. Undefined if it sees to null itself. */
export function nullableParameters({ parameters }: LibraryFunction): string[] | undefined {
  const single = parameters.filter((parameter) => !parameter.startsWith('...'));
  if (single.length === 0 || single.some((parameter) => parameter.includes('null'))) return undefined;
  return parameters.map((parameter) => (single.includes(parameter) ? `${parameter} | null | undefined` : parameter));
}
