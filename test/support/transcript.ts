/** Rows as Claude Code writes them, with only the fields that matter. */
export const launched = (files: Record<string, string>) => ({
  type: "attachment",
  attachment: { type: "instructions", files: Object.entries(files).map(([path, content]) => ({ path, content })) },
});

export const loaded = (path: string, content: string) => ({
  type: "attachment",
  attachment: { type: "nested_memory", path, content: { content } },
});

let calls = 0;

export function called(name: string, input: object, decision = "accept") {
  const id = `call${calls++}`;
  const result = { type: "tool_result", tool_use_id: id, is_error: decision === "reject" };
  return [
    { type: "assistant", message: { content: [{ type: "tool_use", id, name, input }] } },
    { type: "user", message: { content: [result] }, permissionDecision: { decision } },
  ];
}

export const ran = (command: string) => called("Bash", { command });

export const transcriptOf = (rows: unknown[], fields: object): string =>
  rows
    .flat()
    .map(
      (row) =>
        `${typeof row === "string" ? row : JSON.stringify({ version: "2.1.358", timestamp: "2021-01-01T00:00:00.000Z", ...fields, ...(row as object) })}\n`,
    )
    .join("");

export const projectFolderOf = (folder: string): string => `~/.claude/projects/${folder.replace(/[^a-zA-Z0-9]/g, "-")}`;
