import { describeCases } from '../support/compact-case.ts';
import { COMPONENT_CASES } from './cases/index.ts';

describeCases(COMPONENT_CASES);
