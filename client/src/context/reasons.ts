/** Why a file is not loaded, in as few words as a row can show. The file's tooltip has the server's whole sentence. */

/** The file is meant for another occasion, and nothing is wrong with it. */
export const OTHER_OCCASIONS: Readonly<Record<string, string>> = {
  "on-demand": "When a file needs it",
  "glob-mismatch": "Its paths do not match",
  "other-folder": "For another folder",
  "read-directly": "Claude reads it as a file",
  "subagent-only": "For one subagent only",
  identical: "A copy of a loaded file",
  worktree: "In another checkout",
  "memory-topic": "Read when Claude chooses",
};

/** Something keeps the file from loading. */
export const OBSTACLES: Readonly<Record<string, string>> = {
  "file-outside-launch-folder": "Claude starts elsewhere",
  "not-listed": "Claude is not told of it",
  compacted: "/compact may drop it",
  subagent: "Not given to this subagent",
  "file-denied": "Claude may not read the file",
  mode: "Switched off by a setting",
  "added-folder": "In an --add-dir folder",
  "user-files-off": "Your own files are left out",
  "not-memory": "Not a memory file",
  "not-read": "This agent does not read it",
  "not-followed": "The import is not followed",
  cut: "Past the size limit",
  comment: "Only in a comment",
  "importer-not-loaded": "Its importer is not loaded",
  excluded: "Excluded in settings",
  denied: "Denied in settings",
  "needs-approval": "The import needs approval",
  "outside-launch-folder": "Outside where Claude starts",
  "too-deep": "Imported too many hops away",
  "unsupported-extension": "This type cannot be imported",
  missing: "Imported, but does not exist",
  "not-a-file": "A folder, not a file",
  empty: "The file is empty",
  "too-large": "The file is too large",
  unreadable: "The file cannot be read",
  restricted: "Not read in Restricted Mode",
  "wrong-name": "Not where Claude Code looks",
  shadowed: "Another file takes its place",
  disabled: "Switched off",
};
