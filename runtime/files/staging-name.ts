const SUFFIX = '.millrace-staging';

/** A hidden name for a file that is still being written. It is short, since the target's may be as long as names get. */
export function stagingName(): string {
  return `.${process.pid}-${Math.random().toString(36).slice(2)}${SUFFIX}`;
}

export function isStaging(path: string): boolean {
  return path.endsWith(SUFFIX);
}
