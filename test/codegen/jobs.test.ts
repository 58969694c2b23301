import { describeCases } from '../support/compact-case.ts';
import { JOB_CASES } from './cases/index.ts';

describeCases(JOB_CASES);
