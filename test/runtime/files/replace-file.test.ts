import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { replaceFile } from '../../../runtime/files/replace-file.ts';

const rename = vi.hoisted(() => vi.fn());
vi.mock('node:fs/promises', () => ({ rename }));
vi.mock('node:timers/promises', () => ({ setTimeout: () => Promise.resolve() }));

const locked = Object.assign(new Error('locked'), { code: 'EPERM' });
const replace = () => replaceFile({ node: 'save', name: 'out.csv' }, 'from', 'to');

beforeEach(() => void vi.stubGlobal('process', { ...process, platform: 'win32' }));
afterEach(() => {
  vi.unstubAllGlobals();
  rename.mockReset();
});

test('on Windows, it waits out a brief lock', async () => {
  rename.mockRejectedValueOnce(locked).mockRejectedValueOnce(locked).mockResolvedValue(undefined);
  await replace();
  expect(rename).toHaveBeenCalledTimes(3);
});

test('on Windows, it names a file that stays locked', async () => {
  rename.mockRejectedValue(locked);
  await expect(replace()).rejects.toThrow('save: out.csv is open in another program');
});
