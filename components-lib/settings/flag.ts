import { z } from 'zod';
import type { FormMarks } from '../../model/form-marks.ts';

/** A switch that is off unless it is set. */
export function flag(title: string, description: string, marks: FormMarks = {}) {
  return z
    .boolean()
    .optional()
    .meta({ title, description, default: false, ...marks });
}

/** A switch that is on unless it is set. */
export function flagOn(title: string, description: string, marks?: FormMarks) {
  return flag(title, description, marks).meta({ default: true });
}
