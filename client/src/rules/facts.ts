/** What is known of a rule, a row for each fact: whether it can load, did load, was broken and is enforced. */
import { CLIENT_COMMANDS, type PastCall, type RulePast, type RuleRow } from "../../../server/src/protocol";
import type { Row } from "../context/row";
import { ROW_ROOM, shortText, widthOf } from "../context/short-label";
import { counted, joined, withQuotes, withoutBackticks } from "../wording";

export const COLORS = { bad: "list.errorForeground", doubtful: "list.warningForeground", good: "testing.iconPassed" };

/** Takes the id of a conversation. */
export const COPY_RESUME_COMMAND = "rulelens.copyResumeCommand";

const fact = (key: string, icon: string, label: string, details: readonly string[], more?: Partial<Row>): Row => ({
  key,
  icon,
  label,
  details: details.map(withQuotes),
  ...more,
});

/** `places` are the rows of its breaches in the code. */
export function factsOf(rule: RuleRow, places: readonly Row[] | undefined): Row[] {
  const { loading, past, condition, obstacle, enforcedBy, code, count } = rule;
  const when = withoutBackticks(loading.summary).replace("for files in", "for");
  return [
    fact("loading", loading.canLoad ? "book" : "circle-slash", when, [loading.detail], {
      color: loading.canLoad ? undefined : COLORS.bad,
    }),
    past && loadsFact(past),
    past && callsFact(past, rule.kind),
    count &&
      fact("code", "search", codeInWords(count), [...count.notes, ...(code?.notes ?? [])], {
        children: places,
        startsOpen: places !== undefined && places.length <= 5,
      }),
    condition === undefined ? undefined : fact("condition", "question", "Has a condition", [obstacle ?? condition]),
    enforcedBy === undefined
      ? fact("state", "unlock", "Not enforced", ["Not enforced.", ...(obstacle && !condition ? [obstacle] : [])])
      : fact("state", "shield", `Enforced by ${enforcedBy}`, [`Enforced by ${enforcedBy}.`], { color: COLORS.good }),
    ...(past ? adviceFacts(past) : []),
  ].filter((row) => row !== undefined);
}

const codeInWords = ({ total, summary }: NonNullable<RuleRow["count"]>): string =>
  total > 0 ? summary : summary === "no files" ? "No file in its scope" : "No breach in the code";

function loadsFact({ loadedIn, outOf }: RulePast): Row {
  if (outOf === 0)
    return fact("loads", "history", "Not known if it loaded", ["No conversation tells whether it loaded."]);
  return fact(
    "loads",
    "history",
    `Loaded in ${loadedIn} of ${outOf}`,
    [`Loaded in ${loadedIn} of ${counted(outOf, "conversation")}.`],
    { description: "conversations", color: loadedIn === 0 ? COLORS.doubtful : undefined },
  );
}

function callsFact({ whyUnwatched, ran, blocked, calls }: RulePast, kind: RuleRow["kind"]): Row {
  if (whyUnwatched !== undefined) return fact("calls", "eye-closed", "Calls not watched", [whyUnwatched]);
  if (calls.length === 0)
    return fact("calls", "check", "No call broke it", [
      "No call in past conversations broke it.",
      ...(kind === "command" ? [] : ["Only the file tools are watched, and not shell commands."]),
    ]);
  const detail = `Of the calls that break it, ${ran || "none"} ran and ${blocked || "none"} ${blocked > 1 ? "were" : "was"} blocked.`;
  const label = ran > 0 ? `Broken ${counted(ran, "time")}` : `Blocked ${counted(blocked, "time")}`;
  return fact("calls", ran > 0 ? "error" : "shield", label, [detail], {
    description: ran > 0 && blocked > 0 ? `${blocked} blocked` : undefined,
    color: ran > 0 ? COLORS.bad : COLORS.good,
    children: calls.map(callRow),
    startsOpen: true,
  });
}

function callRow({ call, outcome, detail, times, time, conversation, startedIn }: PastCall): Row {
  const day = new Date(time.replace(" ", "T")).toLocaleDateString("en", { month: "short", day: "numeric" });
  const description = joined([outcome === "blocked" && outcome, times > 1 && `${times}×`, day], " ");
  // The end of a path says more than its start.
  const brief = call.replace(/^([A-Z]\w+) .*\//, "$1 ");
  return {
    key: `${conversation} ${call} ${detail}`,
    label: shortText(brief, Math.max(12, ROW_ROOM - widthOf(description))),
    description,
    details: [
      call,
      `It ${detail}${times > 1 ? `, ${times} times, last` : ""} on ${time}.`,
      `Conversation ${conversation}${startedIn ? `, started in ${startedIn}` : ""}`,
      "Click to copy the command that resumes it.",
    ],
    icon: outcome === "ran" ? "close" : "shield",
    color: outcome === "ran" ? COLORS.bad : COLORS.good,
    command: COPY_RESUME_COMMAND,
    commandArguments: [conversation],
  };
}

/** It is no news that nothing stops a breach of a rule that is not enforced, so that gets no row. */
function adviceFacts({ advice }: RulePast): Row[] {
  if (!advice || advice.kind === "enforce") return [];
  const { kind, summary, reason, remedy } = advice;
  const why = fact("why", "warning", withoutBackticks(summary), [reason], { color: COLORS.doubtful });
  if (kind !== "enforce-personally") return [why];
  const label = "Cover subfolders too…";
  const meaning = "Click to enforce it in your personal settings, which Claude Code reads from subfolders too.";
  const click = { command: CLIENT_COMMANDS.refactor, commandArguments: [remedy] };
  return [why, fact("remedy", "lightbulb", label, [label, meaning], click)];
}
