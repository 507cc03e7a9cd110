import { contextOf } from "../loading/context";
import type { Entry } from "../loading/entry";
import { Loader } from "../loading/loader";
import { EXIT, LAUNCH_FLAGS, type Command } from "./command";

const WINDOWS = ["200k", "1m"] as const;

export const contextCommand: Command = {
  name: "context",
  operands: "[FILE...]",
  summary: "Show what Claude Code loads at launch, and what each file adds",
  flags: {
    format: { takes: ["json"], help: "How to print it" },
    "add-dir": { takes: "DIR", repeats: true, help: "As Claude Code's own --add-dir" },
    window: { takes: WINDOWS, help: "The model's context window, which decides where files are cut (default 200k)" },
    ...LAUNCH_FLAGS,
  },

  run(call) {
    const { launchDir = call.cwd, managedDir } = call.launch();
    const addDirs = call.all("add-dir").map((folder) => call.existingFolder(folder));
    const loader = new Loader(call.workspace, {
      launchDir,
      managedDir,
      addDirs,
      window: call.choice("window", WINDOWS),
    });
    const context = contextOf(
      loader,
      call.operands.map((file) => call.path(file)),
    );
    const onDemand = context.onDemand.map(({ file, entries }) => ({ file, entries: entries.map(toJson) }));
    call.terminal.out(
      `${JSON.stringify({ version: 1, launchDir, launch: context.launch.map(toJson), onDemand }, null, 2)}\n`,
    );
    return EXIT.clean;
  },
};

function toJson({ path, scope, via, matchedGlob, sent }: Entry) {
  const size = { lines: sent.lines(), tokens: sent.tokens() };
  return {
    path,
    scope,
    importedBy: via?.importer.path,
    matchedGlob,
    ...size,
    text: sent.text,
    truncated: sent.cutAt !== undefined,
  };
}
