/** One line of a transcript. The format is Claude Code's own, so nothing is taken for granted. */
import type { ToolInput } from "../../../hooks/hook";
import { isRecord, setOf } from "../base/collections";

/** The version whose transcripts were studied. */
export const KNOWN_VERSION = "2.1.358";

export interface TranscriptRow {
  readonly cwd?: string;
  readonly version?: string;
  readonly branch?: string;
  /** In milliseconds. */
  readonly time?: number;
  readonly events: readonly Event[];
}

export type Event =
  | { readonly kind: "loaded"; readonly path: string; readonly text: string; readonly atLaunch: boolean }
  | {
      readonly kind: "call";
      readonly id: string;
      readonly tool: string;
      readonly command?: string;
      readonly file?: string;
      readonly input: ToolInput;
      /** The result of such a command comes before the command has ended. */
      readonly isInBackground: boolean;
    }
  | {
      readonly kind: "result";
      readonly id: string;
      readonly isBlocked: boolean;
      readonly isError: boolean;
      /** "a hook" or "a permission rule". The user, too, can refuse a call. */
      readonly blockedBy?: string;
      /** What Claude was told of a call that was blocked. */
      readonly refusal?: string;
      /** The whole text that an edit found in its file, if the row has it. */
      readonly formerText?: string;
    }
  /** A file that the prompt names with `@`. */
  | { readonly kind: "mention"; readonly file: string }
  | { readonly kind: "compaction" };

/** Known to say nothing of loading or of calls, or only to repeat it. */
const IRRELEVANT = setOf(`
  api-request api-request-blob api-request-route api-request-shape atis-latch call-started cost-state last-prompt mode
  queue-operation relocated tools-used worktree-state
`);

const BLOCKERS = new Map<string | undefined, string>([
  ["hook", "a hook"],
  ["rule", "a permission rule"],
]);

const NESTED_AGENTS = /^Contents of (.+):\n\n([^]*)/;

export function rowOf(line: string): TranscriptRow | "damaged" | "unknown" {
  const row = parsed(line);
  if (!isRecord(row)) return "damaged";
  const events = eventsOf(row);
  // An attachment of a kind that we read, in another shape, may have been a file that loaded.
  if (!events) return row.type === "attachment" ? "damaged" : "unknown";
  const time = Date.parse(text(row.timestamp) ?? "") || undefined;
  return { cwd: text(row.cwd), version: text(row.version), branch: text(row.gitBranch), time, events };
}

function parsed(line: string): unknown {
  try {
    return JSON.parse(line.replace(/^\ufeff/, ""));
  } catch {
    return undefined;
  }
}

function eventsOf(row: Record<string, unknown>): readonly Event[] | undefined {
  const blocks = (type: string) =>
    listOf(fieldsOf(row.message).content)
      .map(fieldsOf)
      .filter((block) => block.type === type);
  switch (row.type) {
    case "attachment":
      return attached(fieldsOf(row.attachment));
    case "assistant":
      return blocks("tool_use").map(({ id, name, input }) => {
        const { command, file_path, notebook_path, run_in_background } = fieldsOf(input);
        return {
          kind: "call",
          id: text(id) ?? "",
          tool: text(name) ?? "",
          command: text(command),
          file: text(file_path ?? notebook_path),
          isInBackground: run_in_background === true,
          input: inputOf(fieldsOf(input)),
        };
      });
    case "user":
      return blocks("tool_result").map(({ tool_use_id, is_error, content }, _, all) => {
        const { decision, reasonCode } = fieldsOf(row.permissionDecision);
        const isBlocked = decision === "reject" || row.toolDenialKind !== undefined;
        return {
          kind: "result",
          id: text(tool_use_id) ?? "",
          isBlocked,
          blockedBy: isBlocked ? BLOCKERS.get(text(reasonCode)?.split(":")[0]) : undefined,
          isError: is_error === true,
          refusal: isBlocked ? (text(content) ?? text(fieldsOf(listOf(content)[0]).text)) : undefined,
          // A row tells of one result only, and does not say of which.
          formerText: all.length === 1 ? formerTextIn(fieldsOf(row.toolUseResult)) : undefined,
        };
      });
    case "system":
      return row.subtype === "compact_boundary" ? [{ kind: "compaction" }] : [];
    default:
      return IRRELEVANT.has(text(row.type) ?? "") ? [] : undefined;
  }
}

/** All fields of an edit but `replace_all` are texts. */
const inputOf = (fields: Record<string, unknown>): ToolInput =>
  Object.fromEntries(
    Object.entries(fields).filter(([name, value]) => typeof value === (name === "replace_all" ? "boolean" : "string")),
  );

const formerTextIn = ({ type, originalFile, original_file }: Record<string, unknown>): string | undefined =>
  type === "create" ? "" : text(originalFile ?? original_file);

/** Undefined for a kind that we read, in a shape that we do not know. */
function attached({ type, files, path, content, filename, hookName }: Record<string, unknown>): Event[] | undefined {
  if (type === "instructions") return Array.isArray(files) ? loaded(files.map(fieldsOf), true) : undefined;
  if (type === "nested_memory") return loaded([{ path, content: fieldsOf(content).content }], false);
  if (type === "file" && typeof filename === "string") return [{ kind: "mention", file: filename }];
  if (type !== "hook_additional_context" || hookName !== "tool.call") return [];
  const parts = listOf(content).map((part) => NESTED_AGENTS.exec(text(part) ?? ""));
  return loaded(
    parts.flatMap((part) => (part ? { path: part[1], content: part[2] } : [])),
    false,
  );
}

function loaded(files: readonly Record<string, unknown>[], atLaunch: boolean): Event[] | undefined {
  const events = files.flatMap(({ path, content }): Event[] =>
    typeof path === "string" ? [{ kind: "loaded", path, text: text(content) ?? "", atLaunch }] : [],
  );
  return events.length === files.length ? events : undefined;
}

const text = (value: unknown): string | undefined => (typeof value === "string" ? value : undefined);
const listOf = (value: unknown): readonly unknown[] => (Array.isArray(value) ? value : []);
const fieldsOf = (value: unknown): Record<string, unknown> => (isRecord(value) ? value : {});
