// Runs before each test file. Vitest ends its workers, so the bundler need not be released.

import { keepBundlerWarm } from '../../codegen/bundle/bundler.ts';

keepBundlerWarm();
