/** A CLAUDE.md or CLAUDE.local.md switches AGENTS.md off for as long as it has text. A move must not flip that switch. */
import { lineBreakOf } from "../../base/line-index";
import { join } from "../../base/paths";
import { Refused } from "../../edits/plan";
import { importFrom } from "../../edits/rebase";
import { AGENTS_FILES, LOCAL_FILE, roleOf } from "../../loading/locations";
import { sentTextOf } from "../../loading/sent-text";
import type { MemoryFile } from "../../snapshot/memory-files";
import type { Snapshot } from "../../snapshot/snapshot";
import { parseDocument } from "../../syntax/document";
import type { Draft } from "./draft";
import { tryLoading } from "./trial";

/** Fixes what it can, and gives the AGENTS.md files that now load, by an import, for a user who had them off. */
export function keepAgentsLoaded(draft: Draft, destinations: readonly string[], source: MemoryFile): string[] {
  const adopted = destinations.flatMap((path) => importAgents(draft, path));
  keepSwitchedOff(draft, source, adopted);
  return adopted;
}

function importAgents(draft: Draft, path: string): string[] {
  const role = roleOf(path);
  if ((role?.kind !== "claude-md" && role?.kind !== "local") || loads(draft.before, path)) return [];
  // A new shared file flips the switch for teammates too, who have none of this user's local files.
  const view = (snapshot: Snapshot) => (role.kind === "local" ? snapshot : withoutLocalFiles(snapshot));
  const [before, after] = [view(draft.before), view(draft.after())];
  const lost = AGENTS_FILES.map((name) => draft.real(join(role.folder, name))).filter(
    (agents) => loads(before, agents) && !loads(after, agents) && hasText(draft.read(agents)),
  );
  if (lost.length > 0) {
    const text = draft.read(path) ?? "";
    const { bodyStart } = parseDocument(text);
    const imports = lost.map((agents) => importFrom(draft.real(path), agents) + lineBreakOf(text)).join("");
    draft.write(path, text.slice(0, bodyStart) + imports + lineBreakOf(text) + text.slice(bodyStart));
    draft.note(`${draft.name(path)} imports AGENTS.md, which would otherwise stop loading.`);
  }
  if (before !== draft.before) {
    const destinations = [draft.real(path)];
    tryLoading(before, view(draft.after()), { destinations, free: draft.paths() });
  }
  return lost.filter((agents) => !loads(draft.before, agents));
}

/** An emptied file keeps a line of text if it is all that holds an AGENTS.md back. */
function keepSwitchedOff(draft: Draft, { path, document }: MemoryFile, adopted: readonly string[]): void {
  const kind = roleOf(path)?.kind;
  if ((kind !== "claude-md" && kind !== "local") || hasText(draft.read(path))) return;
  const view = (snapshot: Snapshot) => (kind === "local" ? snapshot : withoutLocalFiles(snapshot));
  const before = view(draft.before);
  const woken = view(draft.after())
    .memoryFiles()
    .find((file) => file.kind === "agents" && file.entries.length > 0 && !loads(before, file.path));
  if (!woken || adopted.includes(woken.path)) return;
  const [first] = document.sections();
  if (!first) {
    throw new Refused(`${draft.name(woken.path)} would start to load, because ${draft.name(path)} would be empty.`);
  }
  const heading = document.text.slice(first.heading.start, first.heading.end);
  draft.write(path, (draft.read(path) ?? "") + heading + lineBreakOf(document.text));
  draft.note(
    `${draft.name(path)} keeps its heading, because ${draft.name(woken.path)} would start to load if it were empty.`,
  );
}

const loads = (snapshot: Snapshot, path: string): boolean => (snapshot.memoryFileAt(path)?.entries.length ?? 0) > 0;

const hasText = (text = ""): boolean => sentTextOf(parseDocument(text)).text !== "";

function withoutLocalFiles(snapshot: Snapshot): Snapshot {
  const locals = snapshot.memoryFiles().filter(({ path }) => path.endsWith(`/${LOCAL_FILE}`));
  return locals.length === 0 ? snapshot : snapshot.with(new Map(locals.map(({ path }) => [path, ""])));
}
