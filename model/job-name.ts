export const JOB_SUFFIX = '.job.json';

/** `orders` for `orders.job.json`. */
export function jobNameOf(fileName: string): string {
  return fileName.replace(/(\.job)?\.json$/i, '');
}
