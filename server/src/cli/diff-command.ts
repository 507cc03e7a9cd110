import { join } from "../base/paths";
import { diffSince } from "../comparison";
import { diffAsMarkdown, diffAsText } from "../ide/diff-report";
import { EXIT, LAUNCH_FLAGS, type Command } from "./command";
import { printableJson, printableLines } from "./style";
import { textDiffAsJson } from "./text-diff-json";

const FORMATS = ["text", "markdown", "json"] as const;

export const diffCommand: Command = {
  name: "diff",
  operands: "REF",
  summary: "Show what has changed for Claude since the merge base with REF",
  flags: {
    format: { takes: FORMATS, help: "How to print it: markdown suits a pull request (default text)" },
    ...LAUNCH_FLAGS,
  },

  async run(call) {
    const [ref = ""] = call.exactly(1, "a branch or a commit");
    const format = call.choice("format", FORMATS) ?? "text";
    const analysis = await call.analyse(call.rootFor(call.cwd), false);
    const diff = await diffSince(analysis, ref);
    const inWords = format === "markdown" ? diffAsMarkdown : diffAsText;
    const shown = (files: readonly string[]) => files.map((file) => call.shown(join(analysis.root, file)));
    const withShownFile = <Item extends { path: string }>({ path, ...rest }: Item) => ({
      file: call.shown(path),
      ...rest,
    });
    const asJson = () => {
      const files = diff.files.map(({ gained, lost, ...rest }) => ({
        ...withShownFile(rest),
        gained: shown(gained),
        lost: shown(lost),
      }));
      const [otherFiles, unknown] = [diff.otherFiles.map(withShownFile), diff.unknown.map(withShownFile)];
      const text = textDiffAsJson(diff.text, (path) => call.shown(path));
      return printableJson({ version: 1, ...diff, text, files, otherFiles, unknown });
    };
    call.terminal.out(format === "json" ? asJson() : printableLines(inWords(diff, ref, analysis.snapshot)));
    return EXIT.clean;
  },
};
