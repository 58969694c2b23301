import type { ExpressionsApi } from '../../main/studio/expressions/expressions-api.ts';
import { clientOf } from '../state/api.ts';

export const expressionsApi = clientOf<ExpressionsApi>('api/expressions');
