export const JOB_SUFFIX = '.job.json';

/** `orders` for `orders.job.json`. */
export function jobNameOf(fileName: string): string {
  return fileName.replace(/(\.job)?\.json$/i, '');
}

const JOB_NAME = /^[\p{L}\p{N}_][\p{L}\p{N}_. -]*$/u;
/** Windows takes these for devices, whatever ending follows. */
const DEVICE = /^(con|prn|aux|nul|com\d|lpt\d) *(\.|$)/i;

/** Why a new job cannot have this name on every system, if it cannot. */
export function jobNameFault(name: string): string | undefined {
  if (!JOB_NAME.test(name)) return 'Use letters, digits, spaces, - and _.';
  return DEVICE.test(name) ? `Windows cannot have a file named \`${name}\`. Choose another name.` : undefined;
}

/** The same for a name after its folders, such as `sales/daily`. */
export function jobPathFault(path: string): string | undefined {
  if (/[. ]\//.test(path)) return 'A folder’s name cannot end in a dot or a space.';
  return path.split('/').map(jobNameFault).find(Boolean);
}
