import { existsSync } from 'node:fs';
import path from 'node:path';
import { getConfig, validateConfiguration } from 'app-builder-lib/out/util/config/config.js';
import { DebugLogger } from 'builder-util';
import { describe, expect, it } from 'vitest';
import { appRoot } from '../../main/app-paths.ts';

const config = await getConfig(appRoot, null, null);
const logger = new DebugLogger(false);

describe('electron-builder.yml', () => {
  it("passes electron-builder's schema, which does refuse a wrong setting", async () => {
    await validateConfiguration(config, logger);
    const wrong = { ...config, mac: { ...config.mac, signed: true } };
    await expect(validateConfiguration(wrong, logger)).rejects.toThrow(/mac/);
  });

  it('leaves the files unarchived, and Electron able to act as Node', () => {
    expect(config).toMatchObject({ asar: false, npmRebuild: false });
    expect(config.electronFuses?.runAsNode).not.toBe(false);
  });

  it('signs the Mac app ad hoc, without the hardened runtime that would stop it', () => {
    expect(config.mac).toMatchObject({ identity: '-', hardenedRuntime: false });
  });

  it('claims an extension only on Linux, where that does not claim all JSON', () => {
    expect(config.linux?.fileAssociations).toMatchObject([{ ext: 'job.json' }]);
    expect(config.fileAssociations ?? config.mac?.fileAssociations ?? config.win?.fileAssociations).toBeUndefined();
  });

  it('names resources that exist', () => {
    for (const file of [config.icon, config.nsis?.include]) {
      expect(existsSync(path.join(appRoot, String(file))), String(file)).toBe(true);
    }
  });
});
