/** What a hook remembers from the start of Claude's turn to its end. */
import { renameSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { tellClaude, type HookCall, type HookName } from "./hook";
import { textOf } from "./project";

/** Claude may be unable to do what is asked, so a hook lets go after this many blocks in a row. */
const MAX_BLOCKS = 3;

/** What is remembered lies in a temporary folder, so it holds these in place of the project's text. */
export const hashOf = (text: string): string =>
  Buffer.from(text)
    .reduce((sum, byte) => (sum * 31 + byte) >>> 0, 0)
    .toString(36);

export class Turn<State> {
  private readonly file: string;
  private readonly blocks: number;
  readonly state: State | undefined;
  readonly isStarting: boolean;
  /** Whether the hook has seen a start, and no end that it let pass. An interrupted turn has no Stop. */
  readonly isOpen: boolean;

  constructor(hook: HookName, call: HookCall) {
    // A shared and a personal script may both run in one session.
    const script = hashOf(import.meta.url);
    this.file = path.join(tmpdir(), `rulelens-${hook}-${script}-${call.session_id ?? ""}`.replace(/[^\w-]/g, "_"));
    const saved = JSON.parse(textOf(this.file) || "{}") as { blocks?: number; isOpen?: boolean; state?: State };
    this.blocks = call.stop_hook_active ? (saved.blocks ?? 0) : 0;
    this.state = saved.state;
    this.isOpen = saved.isOpen ?? false;
    this.isStarting = call.hook_event_name === "UserPromptSubmit";
  }

  get hasLetGo(): boolean {
    return this.blocks >= MAX_BLOCKS;
  }

  remember(state: State | undefined, blocks = 0): void {
    const isOpen = this.isStarting || blocks > 0;
    // A hook that is interrupted must not leave half a file.
    writeFileSync(`${this.file}.new`, JSON.stringify({ blocks, isOpen, state }), { mode: 0o600 });
    renameSync(`${this.file}.new`, this.file);
  }

  /** Keeps Claude working. */
  block(message: string, state: State | undefined = this.state): void {
    tellClaude(message);
    this.remember(state, this.blocks + 1);
  }
}
