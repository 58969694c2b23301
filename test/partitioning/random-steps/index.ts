import { codeSteps } from './code.ts';

/** Each takes the tools of `randomJob`, and gives steps that add a node to the job. */
export const MORE_STEPS = [codeSteps];
