// How long a test waits for what it expects.

import assert from "node:assert/strict";
import { setTimeout } from "node:timers/promises";

export const PATIENCE = Number(process.env.PATIENCE ?? 30_000);

/** Makes `attempt` until it neither fails nor gives false, for what has no event to wait for. */
export async function eventually(attempt) {
  for (const end = Date.now() + PATIENCE; ; await setTimeout(50)) {
    try {
      return assert.notEqual(await attempt(), false);
    } catch (error) {
      if (Date.now() > end) throw error;
    }
  }
}
