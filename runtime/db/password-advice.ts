import { environmentName } from '../../model/values/environment-name.ts';

/** For a login that was refused while the variable for its password was empty. */
export function passwordAdvice(variable: string): string {
  return `The variable ${variable} is not set. Give the password in the environment, as ${environmentName(variable)}.`;
}
