/** A fault of the data, and not of the code. Nobody sees its stack, and capturing one costs more than reading a row. */
export class DataError extends Error {
  constructor(message: string) {
    // The language's own declarations do not have V8's setting.
    const limit: unknown = Reflect.get(Error, 'stackTraceLimit');
    Reflect.set(Error, 'stackTraceLimit', 0);
    super(message);
    Reflect.set(Error, 'stackTraceLimit', limit);
  }
}
