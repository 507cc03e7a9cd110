import type { Agent } from "./agent";
import { codex } from "./codex";
import { copilot } from "./copilot";
import { gemini } from "./gemini";

/** Cursor is not among them, since what it loads has not been measured. */
export const OTHER_AGENTS: readonly Agent[] = [codex, copilot, gemini];

export const otherAgentOf = (id: string | undefined): Agent | undefined =>
  OTHER_AGENTS.find((agent) => agent.id === id);
