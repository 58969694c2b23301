import { afterAll } from 'vitest';
import { keepBundlerWarm } from '../../codegen/bundle/bundler.ts';
import { scratchFolder } from './scratch-folder.ts';
import { newUserEnvironment } from './user-environment.ts';

// Each test file is a new user, but for the cached jobs, which are known by their content.
Object.assign(process.env, newUserEnvironment(scratchFolder()), { XDG_CACHE_HOME: process.env.XDG_CACHE_HOME });

afterAll(keepBundlerWarm());
