/** A hook is given neither the old file nor the new one, so this does what Claude Code's editing tools will do. */
import type { ToolInput } from "./hook";

export interface Change {
  readonly before: string;
  readonly after: string;
  /** Whether the lines of `after` are those that Claude will see in the file. */
  readonly hasLines: boolean;
}

interface Cell {
  readonly id?: string;
  readonly cell_type?: string;
  readonly source?: unknown;
}

export function changeOf(input: ToolInput, saved: string): Change {
  const plain = (text = "") => text.replace(/^\ufeff/, "").replaceAll("\r\n", "\n");
  const [before, old, fresh] = [plain(saved), plain(input.old_string), plain(input.new_string)];
  if (input.notebook_path) return { before, after: notebookAfter(input, before), hasLines: false };
  if (old === "") return { before, after: input.content ?? fresh, hasLines: true };

  // Straight quotes also match curly ones, and the new text then gets curly ones too.
  const straight = (text: string) => text.replace(/[‘’]/g, "'").replace(/[“”]/g, '"');
  const at = before.includes(old) ? before.indexOf(old) : straight(before).indexOf(straight(old));
  if (at < 0) return { before: old, after: fresh, hasLines: false };
  const found = before.slice(at, at + old.length);
  const curl = (quote: string) => (quote === "'" ? /[‘’]/ : /[“”]/).exec(found)?.[0] ?? quote;
  const text = found === old ? fresh : fresh.replace(/['"]/g, curl);
  // With a function, `$&` in the new text stays as it is.
  const after = input.replace_all ? before.replaceAll(found, () => text) : before.replace(found, () => text);
  return { before, after, hasLines: true };
}

function notebookAfter({ cell_id = "", cell_type, edit_mode, new_source }: ToolInput, text: string): string {
  let cells: Cell[];
  try {
    cells = [...(JSON.parse(text) as { cells: Cell[] }).cells];
  } catch {
    // The tool will fail on it too.
    return text;
  }
  // A cell is named by its id, or by its position as in `cell-0`.
  const byId = cells.findIndex(({ id }) => id === cell_id);
  const at = byId >= 0 ? byId : Number(/^cell-(\d+)$/.exec(cell_id)?.[1] ?? -1);
  const old = edit_mode === "insert" ? undefined : cells[at];
  const fresh =
    edit_mode === "delete" ? [] : [{ cell_type: cell_type ?? old?.cell_type ?? "code", source: new_source }];
  cells.splice(old ? at : at + 1, old ? 1 : 0, ...fresh);
  return JSON.stringify({ cells }, null, 1);
}
