import type { Converters } from '../../step.ts';
import { tChronometerStart, tChronometerStop, tSleep } from './clocks.ts';
import { tFileList } from './file-list.ts';
import { tFileCopy, tFileDelete, tFileExist, tFileTouch } from './file-operations.ts';
import { tFileProperties } from './file-properties.ts';
import { tIterateToFlow } from './iterate-to-flow.ts';
import { tLogCatcher } from './log-catcher.ts';
import { tFlowToIterate, tForeach, tLoop } from './loops.ts';
import { tDie, tWarn } from './messages.ts';
import { tRunJob } from './run-job.ts';
import { tContextLoad, tSetGlobalVar } from './variables.ts';

export const CONTROL_CONVERTERS: Converters = {
  tPrejob: (step) => void step.add({ component: 'before-job' }),
  tPostjob: (step) => void step.add({ component: 'after-job' }),
  tRunJob,
  tLoop,
  tForeach,
  tFileList,
  tFlowToIterate,
  tIterateToFlow,
  tSetGlobalVar,
  tContextLoad,
  tDie,
  tWarn,
  tLogCatcher,
  tChronometerStart,
  tChronometerStop,
  tSleep,
  tFileProperties,
  tFileCopy,
  tFileDelete,
  tFileExist,
  tFileTouch,
};
