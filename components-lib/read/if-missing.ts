import { z } from 'zod';

export const ifMissing = z.enum(['fail', 'no-rows']).optional().meta({
  title: 'If missing',
  description: 'With no-rows, a source that does not exist yet is empty, as a dimension is before its first load.',
  default: 'fail',
  more: 'Source',
});
