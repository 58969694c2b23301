import { warehouseSteps } from './warehouse.ts';

/** Each takes the tools of `randomJob`, and gives steps that add a node to the job. */
export const MORE_STEPS = [warehouseSteps];
import { combiningSteps } from './combining.ts';

/** Each takes the tools of `randomJob`, and gives steps that add a node to the job. */
export const MORE_STEPS = [combiningSteps];
import { reshapingSteps } from './reshape.ts';

/** Each takes the tools of `randomJob`, and gives steps that add a node to the job. */
export const MORE_STEPS = [reshapingSteps];
import { rowSteps } from './rows.ts';

/** Each takes the tools of `randomJob`, and gives steps that add a node to the job. */
export const MORE_STEPS = [rowSteps];
