import { z } from 'zod';

/** A switch that is off unless it is set. */
export function flag(title: string, description: string) {
  return z.boolean().optional().meta({ title, description, default: false });
}

/** A switch that is on unless it is set. */
export function flagOn(title: string, description: string) {
  return flag(title, description).meta({ default: true });
}
