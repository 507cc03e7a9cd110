/** What a hook remembers from the start of Claude's turn to its end. */
import { renameSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { tellClaude, type HookCall, type HookName } from "./hook";
import { textOf } from "./project";

/** Claude may be unable to do what is asked, so a hook lets go after this many blocks in a row. */
const MAX_BLOCKS = 3;

export class Turn<State> {
  private readonly file: string;
  private readonly blocks: number;
  readonly state: State | undefined;
  readonly isStarting: boolean;

  constructor(hook: HookName, call: HookCall) {
    // A shared and a personal script may both run in one session.
    const script = Buffer.from(import.meta.url).reduce((sum, byte) => (sum * 31 + byte) >>> 0, 0);
    this.file = path.join(tmpdir(), `rulelens-${hook}-${script}-${call.session_id ?? ""}`.replace(/[^\w-]/g, "_"));
    const saved = JSON.parse(textOf(this.file) || "{}") as { blocks?: number; state?: State };
    this.blocks = call.stop_hook_active ? (saved.blocks ?? 0) : 0;
    this.state = saved.state;
    this.isStarting = call.hook_event_name === "UserPromptSubmit";
  }

  get hasLetGo(): boolean {
    return this.blocks >= MAX_BLOCKS;
  }

  remember(state: State | undefined, blocks = 0): void {
    // A hook that is interrupted must not leave half a file.
    writeFileSync(`${this.file}.new`, JSON.stringify({ blocks, state }), { mode: 0o600 });
    renameSync(`${this.file}.new`, this.file);
  }

  /** Keeps Claude working. */
  block(message: string): void {
    tellClaude(message);
    this.remember(this.state, this.blocks + 1);
  }
}
