/** What is wrong with a component's file. The message is one or more whole sentences. */
export class ComponentFault extends Error {
  constructor(
    message: string,
    /** From 1. */
    readonly line?: number,
  ) {
    super(/[.?]$/.test(message) ? message : `${message}.`);
  }

  /** In the form that editors can follow. */
  describe(file: string): string {
    return `${file}${this.line === undefined ? '' : `:${this.line}`}: ${this.message}`;
  }
}
