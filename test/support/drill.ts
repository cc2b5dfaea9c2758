/** How many times longer the fault tests run. `pnpm drill` raises it, in each file that imports it. */
export const DRILL_FACTOR = Number(process.env.DRILL_FACTOR || 1);

if (!Number.isInteger(DRILL_FACTOR) || DRILL_FACTOR < 1)
  throw new Error("DRILL_FACTOR is not a whole number from 1 up. Correct or unset it.");
