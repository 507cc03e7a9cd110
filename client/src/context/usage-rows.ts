/** What past conversations say about files and folders. What they say about rules is in the Rules view. */
import type { NamedFile, UsageView } from "../../../server/src/protocol";
import { counted, withoutBackticks } from "../wording";
import type { Frequency } from "./file-rows";
import type { Row } from "./row";
import { fitted } from "./short-label";

export function frequencyIn(usage: UsageView | undefined): Frequency {
  const words = new Map(usage?.files.map(({ uri, loadedIn, outOf }) => [uri, `in ${loadedIn} of ${outOf}`]));
  return (uri) => words.get(uri);
}

const fileRow = ({ uri, label }: NamedFile, icon: string, details: string[], state?: string): Row => ({
  key: uri,
  ...fitted(label, [state]),
  details,
  icon,
  place: { uri },
});

const notLoadedRow = (file: NamedFile): Row =>
  fileRow(file, "circle-slash", [`${file.label} did not load.`], "not loaded");

export function usageGroup({ conversations, files, launchDirs, shellEdits, differences }: UsageView): Row {
  const never = files
    .filter(({ loadedIn }) => loadedIn === 0)
    .map((file) =>
      fileRow(file, "circle-slash", [`${file.label} loaded in none of ${counted(file.outOf, "conversation")}.`]),
    );
  const written = shellEdits.map((file): Row => ({
    ...fileRow(file, "terminal", [`Claude wrote to ${file.label} through the shell.`, ...file.detail.split("\n")]),
    children: file.missed.map(notLoadedRow),
  }));
  const elsewhere = launchDirs.map(({ label, conversations: count, missing, lostSettings }): Row => ({
    key: label,
    ...fitted(label, [counted(count, "conversation")]),
    details: [`Claude Code was started in ${label} for ${counted(count, "conversation")}.`],
    icon: "folder",
    children: [
      ...lostSettings.map((file) =>
        fileRow(file, "gear", [`${file.label} did not apply, hooks and deny rules included.`], "not applied"),
      ),
      ...missing.map(notLoadedRow),
    ],
  }));
  const unexpected = differences.map(({ label, detail, place }) =>
    fileRow({ label, uri: place.uri }, "question", [`${label} ${withoutBackticks(detail)}.`]),
  );
  const parts: [string, string, Row[]][] = [
    ["Never loaded", "No conversation was given these files.", never],
    ["Changed through the shell", "A shell command that writes to a file loads none of the rules for it.", written],
    ["Started in another folder", "These conversations did not start in the project's root.", elsewhere],
    ["Not as Rulelens expects", "Your Claude Code loads these files otherwise than Rulelens says.", unexpected],
  ];
  const label = "Past conversations";
  return {
    key: label,
    label,
    description: String(conversations),
    details: [
      label,
      `Claude Code has kept ${counted(conversations, "conversation")} in this project.`,
      "The Rules view shows which rules were broken.",
    ],
    children: parts.flatMap(([title, meaning, children]): Row[] =>
      children.length === 0
        ? []
        : [{ key: title, label: title, description: String(children.length), details: [title, meaning], children }],
    ),
    startsOpen: true,
  };
}
