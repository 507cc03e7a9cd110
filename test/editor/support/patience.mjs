import { setTimeout } from "node:timers/promises";

/** How long to wait for a condition. Only a failure waits so long. */
export const PATIENCE_MS = Number(process.env.RULELENS_PATIENCE_MS ?? 60_000);

/** Gives the first truthy result of `look`. */
export async function until(description, look) {
  for (const end = Date.now() + PATIENCE_MS; Date.now() < end; await setTimeout(50)) {
    const result = await look();
    if (result) return result;
  }
  throw new Error(`Waited in vain for ${description}.`);
}
