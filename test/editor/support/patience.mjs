/** How long to wait for a condition. Only a failure waits so long. */
export const PATIENCE_MS = Number(process.env.RULELENS_PATIENCE_MS ?? 90_000);
