/** Tests that a command names to pytest or `go test`, and that do not exist. */
import { only } from "../../base/collections";
import { join } from "../../base/paths";
import { below, type ProjectPath } from "../../base/project-paths";
import type { Span } from "../../base/span";
import { shellCommandsIn, type ShellCommand } from "../../commands/shell-commands";
import { resolvePath } from "../../project/resolve-path";
import { doubtAboutCommand, surroundingsOfCommand } from "../../prose/command-context";
import { isPlaceholder, isSampleTest } from "../../prose/placeholders";
import { textOf } from "../../workspace/workspace";
import { Resolver, settled } from "../resolver";

export interface MissingTest extends Span {
  readonly name: string;
  /** The file or the folder in which it should be. */
  readonly place: ProjectPath;
}

const MAX_TEST_FILES = 2000;

export const TESTS = new Resolver<MissingTest>(({ file, snapshot, paths: [holder] }) => {
  const textAtPath = (path: ProjectPath) => textOf(snapshot.workspace, join(snapshot.root, path));
  return shellCommandsIn(file.document).flatMap((command) => {
    const missing = [...inPytest(command), ...inGoTest(command)].flatMap(
      ({ word, path, names, kind }): MissingTest[] => {
        const place = path === "" ? "" : only(resolvePath(snapshot.index, holder, { path })?.targets ?? []);
        if (place === undefined) return [];
        const files =
          kind === "file" ? [place] : snapshot.index.filesUnder(place).filter((other) => other.endsWith("_test.go"));
        if (files.length === 0 || files.length > MAX_TEST_FILES) return [];
        // Go matches the start of a name too.
        const name = names.find((part) => !files.some((other) => textAtPath(other)?.includes(part) ?? true));
        return name === undefined || isPlaceholder(name) || isSampleTest(name)
          ? []
          : [{ start: word.start, end: word.end, name, place }];
      },
    );
    return missing.length > 0 && doubtAboutCommand(command, surroundingsOfCommand(file.document, command))
      ? []
      : missing.map(settled);
  });
});

const inPytest = ({ words }: ShellCommand) =>
  (words.some(({ text }) => text === "pytest") ? words : []).flatMap((word) => {
    const [path = "", ...names] = word.text.replace(/\[.*/, "").split("::");
    return names.length > 0 ? { word, path, names, kind: "file" } : [];
  });

function inGoTest({ words }: ShellCommand) {
  const word =
    words[0].text === "go" && words[1]?.text === "test"
      ? words[words.findIndex(({ text }) => text === "-run") + 1]
      : undefined;
  const name = /^\^?(Test\w+)\$?(?:\/|$)/.exec(word?.text ?? "")?.[1];
  const path = below("", only(words.filter(({ text }) => text.startsWith("./")))?.text.replace(/\.\.\.$/, "") ?? "");
  return word && name && path !== undefined ? [{ word, path, names: [name], kind: "folder" }] : [];
}
