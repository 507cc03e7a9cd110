/** Which other agents a project uses, and all that each can get in it. */
import { unique } from "../../base/collections";
import { derived } from "../../base/memo";
import { basename, isInside, join } from "../../base/paths";
import { OTHER_AGENTS } from "../../loading/other-agents";
import type { Agent } from "../../loading/other-agents/agent";
import type { AgentContext } from "../../loading/other-agents/context";
import type { AgentEntry } from "../../loading/other-agents/environment";
import { withImports } from "../../loading/other-agents/imports";
import type { FileIndex } from "../../project/file-index";
import { ownerOf } from "../../project/ownership";
import type { Snapshot } from "../../snapshot/snapshot";

/** Those for which the project has a file of its own. */
export const agentsUsedIn = derived((index: FileIndex): readonly Agent[] =>
  OTHER_AGENTS.filter(({ signs }) => index.files.some((file) => signs.test(file) && ownerOf(file) === "project")),
);

/** The root and the folders that hold a file or a folder with one of these names, from the top down. */
export function foldersWith({ index, root }: Snapshot, names: readonly string[]): string[] {
  const folders = names.flatMap((name) =>
    [...index.filesNamed(basename(name)), ...index.foldersNamed(basename(name))]
      .filter((path) => `/${path}`.endsWith(`/${name}`))
      .map((path) => path.slice(0, -name.length)),
  );
  return unique(["", ...folders].sort()).map((folder) => join(root, folder));
}

/** All that the agent loads on demand in this launch, whichever file it takes. */
export function offeredTo(snapshot: Snapshot, { agent, environment }: AgentContext): AgentEntry[] {
  const folders = foldersWith(snapshot, agent.namesIn(environment)).filter((folder) =>
    isInside(environment.root, folder),
  );
  return (agent.offeredIn?.(environment, folders) ?? []).flatMap((entry) =>
    withImports(environment, entry, agent.imports),
  );
}
