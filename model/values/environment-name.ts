/** The environment variable that gives a context variable its value. */
export function environmentName(variable: string): string {
  return `MILLRACE_${variable.toUpperCase()}`;
}
