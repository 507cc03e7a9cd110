/** The places where a text prescribes a package manager that the project does not use. */
import { groupBy } from "../../base/collections";
import { derived, lazy } from "../../base/memo";
import { basename } from "../../base/paths";
import { foldersUpFrom, parentOf } from "../../base/project-paths";
import type { Span } from "../../base/span";
import { code } from "../../base/wording";
import { INSTALL_COMMANDS, RUN_COMMANDS, runnerNamed, runsAsScript } from "../../commands/programs";
import { shellCommandsIn, type ShellCommand } from "../../commands/shell-commands";
import { ecosystemLockedBy } from "../../ecosystems";
import { node } from "../../ecosystems/node";
import { lockedManagersOf, managersAround, type ManagerInUse } from "../../project/package-managers";
import { packagesOf } from "../../project/packages";
import { doubtAboutCommand, surroundingsOfCommand } from "../../prose/command-context";
import { denialOf } from "../../prose/denials";
import { has } from "../../prose/phrases";
import { surroundingsOf, type Surroundings } from "../../prose/surroundings";
import { fold } from "../../prose/tokens";
import type { Snapshot } from "../../snapshot/snapshot";
import type { Block } from "../../syntax/block";
import type { Document } from "../../syntax/document";
import { folderNamed } from "../commands/working-folder";
import { settled, type CheckedFile, type Suspect } from "../resolver";
import { isForOtherUse, isTold, prescribesManager } from "./prescriptions";
import type { StaleFact } from "./stale-fact";
import { toolNamesIn } from "./tool-names";

interface ManagerMention {
  readonly span: Span;
  readonly name: string;
  readonly block: Block;
  readonly command?: ShellCommand;
  readonly around: () => Surroundings;
}

const DEV_OPTION = /^(?:-D|--save-dev|--dev)$/;
const GLOBAL_OPTION = /^(?:-g|--global|--location=global|--prefix.*)$/;

export function staleManagersIn({ document, snapshot, ...whereabouts }: CheckedFile): Suspect<StaleFact>[] {
  const uses = whereabouts.isAboutProject ? usesIn(document) : commandsIn(document);
  const offered = lazy(() => managersOffered(uses));
  return uses.flatMap((use) => {
    // Any manager can run a script, and only an installation writes a second lock file.
    const installs = !use.command || INSTALL_COMMANDS.has(use.command.words[1]?.text ?? "install");
    if (!whereabouts.isAboutProject && !installs) return [];
    const entered = use.command?.entered?.folder;
    const folder =
      entered === undefined ? whereabouts.folder : folderNamed(snapshot.project, whereabouts.folder, entered);
    const ecosystem = ecosystemLockedBy(use.name);
    if (folder === undefined || !ecosystem) return [];
    const around = managersAround(snapshot.project, folder, ecosystem);
    if (around.some(({ name }) => name === use.name)) return [];
    const locked = lockedManagersOf(snapshot.index, ecosystem);
    const [inUse] = around.length > 0 ? around : locked.filter(({ source }) => foldersUpFrom(source).includes(folder));
    if (!inUse || !isPrescription(snapshot, folder, use)) return [];

    const isUsedThere = ({ name, source }: ManagerInUse) =>
      name === use.name && (around.length === 0 || sectionNames(document, use.span, basename(parentOf(source))));
    const isAlternative = offered()
      .get(use.around().statement ?? use.block)
      ?.has(inUse.name);
    if (isAlternative || locked.some(isUsedThere)) return [];
    const effect = `use ${use.name}, but ${code(inUse.source)} shows that the project uses ${inUse.name}. Write ${inUse.name} instead.`;
    return settled({ span: use.span, effect, isProven: installs && whereabouts.isAboutProject });
  });
}

/** Whether the text before a place in its section, or the rest of its line, speaks of a folder. */
function sectionNames(document: Document, place: Span, folder: string): boolean {
  const text = document.text.slice(document.sectionAt(place.start)?.start ?? 0, document.lines().wholeLines(place).end);
  return fold(text)
    .split(/[^\w@-]+/)
    .filter(Boolean)
    .includes(fold(folder));
}

/** By sentence or block of code. */
function managersOffered(uses: readonly ManagerMention[]): Map<Span, Set<string>> {
  const groups = groupBy(
    uses.filter(({ around }) => !denialOf(around())),
    ({ around, block }): Span => around().statement ?? block,
  );
  return new Map([...groups].map(([place, group]) => [place, new Set(group.map(({ name }) => name))]));
}

function isPrescription(snapshot: Snapshot, folder: string, use: ManagerMention): boolean {
  if (use.command) return worksOnProject(snapshot, folder, use, use.command);
  return prescribesManager(use.around()) && (use.name !== "bun" || isAboutPackages(use.around()));
}

/** "Use Bun" may be about the runtime alone, but "use Bun, not npm" is not. */
const isAboutPackages = ({ sentence, statement }: Surroundings): boolean =>
  has(sentence, "packages") || /\b(?:p?npm|yarn)\b/i.test(statement?.text ?? "");

const commandsIn = derived((document: Document): readonly ManagerMention[] =>
  shellCommandsIn(document)
    .filter(({ words }) => ecosystemLockedBy(words[0].text))
    .map((command): ManagerMention => {
      const { words, block } = command;
      const span = { start: words[0].start, end: (words[1] ?? words[0]).end };
      return {
        span,
        name: words[0].text,
        block,
        command,
        around: lazy(() => surroundingsOfCommand(document, command)),
      };
    }),
);

/** In source order. */
const usesIn = derived((document: Document): readonly ManagerMention[] => {
  const names = toolNamesIn(document)
    .filter(({ tool }) => ecosystemLockedBy(tool))
    .map(({ tool, holder, block, ...span }): ManagerMention => ({
      span,
      name: tool,
      block,
      around: lazy(() => surroundingsOf(document, holder, block)),
    }));
  return [...commandsIn(document), ...names].sort((a, b) => a.span.start - b.span.start);
});

/** Installing this project's dependencies or running its scripts, as opposed to installing it or a global tool. */
function worksOnProject(
  snapshot: Snapshot,
  folder: string,
  { name, around }: ManagerMention,
  command: ShellCommand,
): boolean {
  const words = command.words.slice(1).map(({ text }) => text);
  const [verb = "", ...operands] = words.filter((word) => !word.startsWith("-"));
  if (words.some((word) => GLOBAL_OPTION.test(word)) || doubtAboutCommand(command, around()) || isForOtherUse(around()))
    return false;
  if (INSTALL_COMMANDS.has(verb)) {
    const isOwn = (operand: string) =>
      packagesOf(snapshot.project).some(({ manifest }) => manifest?.name === operand.replace(/(?<=.)@.*/, ""));
    // With a package's name, the command may as well be one that the project's code runs, or that its users do.
    const isAdvised = command.block.kind === "code" || isTold(around()) || words.some((word) => DEV_OPTION.test(word));
    return operands.length === 0 || (isAdvised && !operands.some(isOwn));
  }
  if (words.length === 0) return name === "yarn";
  // Bun is also a runtime, which runs scripts whatever installed the packages.
  if (name === "bun") return false;
  const runner = runnerNamed(name);
  if (!runner) return RUN_COMMANDS.has(verb);
  const script = RUN_COMMANDS.has(verb) ? operands[0] : runsAsScript(runner, verb) ? verb : undefined;
  return (
    script !== undefined &&
    packagesOf(snapshot.project).some(
      (found) =>
        found.manifest?.scripts.has(script) &&
        managersAround(snapshot.project, found.folder, node).every((manager) => manager.name !== name),
    )
  );
}
