/** Packages that a command picks with `--filter` or `--workspace`, and that the repository does not have. */
import type { Span } from "../../base/span";
import { shellCommandsIn } from "../../commands/shell-commands";
import { packagesOf } from "../../project/packages";
import { isForOtherProjects } from "../../project/project";
import { doubtAboutCommand, surroundingsOfCommand } from "../../prose/command-context";
import { isPlaceholder } from "../../prose/placeholders";
import type { MemoryFile } from "../../snapshot/memory-files";
import type { Snapshot } from "../../snapshot/snapshot";
import { whereaboutsOf } from "../whereabouts";

const PICKS = /^(?:--filter|-F|--workspace|workspace)(?:=(.+))?$/;
const SCOPED = /^(@[a-z][\w-]*\/)(?:([a-z][\w-]*)$)?/;

/** Only a scoped name is surely a package's. Of one with a placeholder, the scope is checked. */
export function missingWorkspacesIn(file: MemoryFile, snapshot: Snapshot): (Span & { name: string })[] {
  if (!whereaboutsOf(file, snapshot) || isForOtherProjects(snapshot.project, file.folder)) return [];
  return shellCommandsIn(file.document).flatMap((command) =>
    command.words.flatMap((option, at) => {
      const match = PICKS.exec(option.text);
      const word = match?.[1] ? option : command.words[at + 1];
      const [name, , rest] = (match && word && SCOPED.exec(match[1] ?? word.text)) ?? [];
      if (!word || name === undefined || isPlaceholder(name) || /scope|org|package|name|workspace/.test(name))
        return [];
      const names = packagesOf(snapshot.project).flatMap(({ manifest }) => manifest?.name ?? []);
      const isKnown = names.some((other) => (rest === undefined ? other.startsWith(name) : other === name));
      if (isKnown || names.length < 2 || doubtAboutCommand(command, surroundingsOfCommand(file.document, command)))
        return [];
      return { start: word.start, end: word.end, name };
    }),
  );
}
