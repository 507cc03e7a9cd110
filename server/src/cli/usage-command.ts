import { loadingOf, titleOf } from "../ide/rules";
import { lineOf } from "../refactors/enforcement/rule-list";
import type { Snapshot } from "../snapshot/snapshot";
import { outlineAsText } from "../usage/outline";
import { reportOn, rulesWithHistory } from "../usage/report";
import { callOf } from "../usage/rule-history";
import type { Occasion } from "../usage/thread";
import { usageOf, type Usage } from "../usage/usage";
import { EXIT, LAUNCH_FLAGS, UsageError, type Command } from "./command";
import { printableJson, printableLines } from "./style";

const FORMATS = ["text", "json"] as const;
const DAY_MS = 24 * 60 * 60 * 1000;

export const usageCommand: Command = {
  name: "usage",
  operands: "",
  summary: "Show what loaded, and which bans were broken, in this project's past conversations",
  flags: {
    days: { takes: "N", help: "Only the last N days (default all that Claude Code has kept)" },
    format: { takes: FORMATS, help: "How to print it (default text)" },
    ...LAUNCH_FLAGS,
  },

  async run(call) {
    call.exactly(0, "no arguments");
    const [format, days] = [call.choice("format", FORMATS), call.count("days")];
    const { logs } = call.workspace.sources;
    if (!logs) throw new UsageError("Transcripts cannot be read here.");
    const { snapshot } = await call.analyse(call.rootFor(call.cwd), true);
    const usage = await usageOf(snapshot, logs, days && Date.now() - days * DAY_MS);
    const shown = (path: string) => call.shown(path);
    const label = (path: string) => (snapshot.inProject(path) === undefined ? snapshot.label(path) : shown(path));
    const asText = () => printableLines(outlineAsText(reportOn(usage, snapshot), label));
    call.terminal.out(format === "json" ? asJson(usage, snapshot, shown) : asText());
    return EXIT.clean;
  },
};

function asJson(usage: Usage, snapshot: Snapshot, shown: (path: string) => string): string {
  const { conversations, toldBy, loadedIn, launchDirs, breaches, shellEdits, differences, unread } = usage;
  const occasionOf = ({ time, conversation, launchDir }: Occasion) => ({
    time: new Date(time).toISOString(),
    conversation,
    launchDir: shown(launchDir),
  });
  return printableJson({
    version: 1,
    conversations,
    files: [...toldBy].map(([path, outOf]) => ({ file: shown(path), loadedIn: loadedIn.get(path) ?? 0, outOf })),
    launchDirs: launchDirs.map(({ folder, conversations, missing, lostSettings, isLookAlike }) => ({
      folder: shown(folder),
      conversations,
      missing: [...missing].map(shown),
      lostSettings: lostSettings.map(shown),
      isLookAlike,
    })),
    breaches: breaches.map((breach) => ({
      file: shown(breach.ban.path),
      line: breach.ban.line,
      call: callOf(breach, shown),
      outcome: breach.outcome,
      wasLoaded: breach.wasLoaded,
      recordsLaunch: breach.recordsLaunch,
      blockedBy: breach.blockedBy,
      ...occasionOf(breach),
    })),
    rules: rulesWithHistory(usage, snapshot).map(({ rule, history }) => ({
      file: shown(rule.file.path),
      line: lineOf(rule),
      title: titleOf(rule),
      canLoad: loadingOf(rule, snapshot).canLoad,
      loadedIn: history.loadedIn,
      outOf: history.outOf,
      whyUnwatched: history.whyUnwatched,
      ran: history.ran,
      blocked: history.blocked,
      enforcedBy: rule.enforcedBy,
    })),
    shellEdits: shellEdits.map((edit) => ({
      file: shown(edit.file),
      means: edit.means,
      missed: edit.missed.map(shown),
      ...occasionOf(edit),
    })),
    differences: differences.map(({ path, ...rest }) => ({ file: shown(path), ...rest })),
    unread: { ...unread, otherVersions: [...unread.otherVersions] },
  });
}
