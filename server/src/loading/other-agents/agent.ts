import type { OtherAgentId } from "../../protocol";
import type { AgentEntry, AgentEnvironment } from "./environment";
import type { ImportSyntax } from "./imports";

/** The model of an agent other than Claude Code. docs/agents.md describes each, and recordings hold them to the real ones. */
export interface Agent {
  readonly id: OtherAgentId;
  readonly name: string;
  /** What would make it load a file that it does not look for. */
  readonly remedy: string;
  /** Matches the path, from the root, of a file which shows that a project uses it. */
  readonly signs: RegExp;
  /** Undefined if it follows no imports. */
  readonly imports?: ImportSyntax;
  /** Whether it leaves out a file with the same text as one that it has sent. */
  readonly skipsEqualTexts?: boolean;
  /** The files and folders that it looks for in a folder. */
  namesIn(environment: AgentEnvironment): readonly string[];
  /** In order, and without their imports. Of an entry with a trigger, the model is only told the name. */
  atLaunch(environment: AgentEnvironment): AgentEntry[];
  /** What waits for a file in these folders, which are given from the top down. Undefined if nothing loads on demand. */
  readonly offeredIn?: (environment: AgentEnvironment, folders: readonly string[]) => AgentEntry[];
}
