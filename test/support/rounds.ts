/** Multiplies the number of random cases in property tests: `ROUNDS=100 npx vitest run FILE`. */
export const ROUNDS = Number(process.env.ROUNDS ?? 1);
