/** The rows of the Rules view. */
import type { BreachesInFile, BreachQuery, RuleList, RuleRow } from "../../../server/src/protocol";
import type { Row } from "../context/row";
import { fitted, ROW_ROOM, shortText, widthOf } from "../context/short-label";
import { counted, joined, withoutBackticks } from "../wording";
import { COLORS, factsOf } from "./facts";
import { originOf, shortTitle } from "./titles";

/** Gives what `placeRows` has made of the answer to a query. */
type PlacesOf = (query: BreachQuery) => readonly Row[] | undefined;

const ICONS: Record<RuleRow["kind"], string> = {
  code: "code",
  command: "terminal",
  path: "file",
  before: "checklist",
  "after-edit": "edit",
  ask: "comment",
};

/** A rule's row is less deep than a file's. */
const RULE_ROOM = ROW_ROOM + 3;

/** A rule is in the first group that takes it. */
const GROUPS: readonly { label: string; meaning: string; takes: (rule: RuleRow) => boolean }[] = [
  {
    label: "Broken by Claude",
    meaning: "In a past conversation, a call that breaks them ran.",
    takes: ({ past }) => past !== undefined && past.ran > 0,
  },
  { label: "Cannot load", meaning: "Claude is never given them.", takes: ({ loading }) => !loading.canLoad },
  {
    label: "Not enforced",
    meaning: "Claude is given them, but nothing stops a breach.",
    takes: ({ enforcedBy, condition }) => !enforcedBy && !condition,
  },
  {
    label: "Only under a condition",
    meaning: "They are not enforced, and a hook or a deny rule would hold even where they do not.",
    takes: ({ enforcedBy }) => !enforcedBy,
  },
  { label: "Enforced", meaning: "A hook, a permission rule or a linter checks them.", takes: () => true },
];

/** One project needs no row of its own. */
export function rowsOf(lists: readonly RuleList[], placesOf: PlacesOf): Row[] {
  const projects = lists
    .filter(({ rules }) => rules.length > 0)
    .map(({ uri, label, rules }) => ({
      key: uri,
      label,
      details: [`${label}: ${counted(rules.length, "rule")}`],
      icon: "root-folder",
      children: groupsOf(rules, placesOf),
      startsOpen: true,
    }));
  return lists.length > 1 ? projects : projects.flatMap(({ children }) => children);
}

/** The way in to past conversations, and to their report once they are read. */
export function pastRow(lists: readonly RuleList[]): Row {
  const read = lists.flatMap(({ conversations }) => conversations ?? []);
  const row = { key: "past", icon: "history", command: "rulelens.showUsage" };
  if (read.length === 0) {
    const label = "Check past conversations…";
    const meaning = "Shows which rules loaded, and which Claude broke. Rulelens asks before it reads a transcript.";
    return { ...row, label, details: [label, meaning] };
  }
  const total = read.reduce((sum, count) => sum + count);
  const label = counted(total, "past conversation");
  return { ...row, label, description: "report", details: [label, "Click to read them again, and open the report."] };
}

function groupsOf(rules: readonly RuleRow[], placesOf: PlacesOf): Row[] {
  const groupOf = (rule: RuleRow) => GROUPS.find(({ takes }) => takes(rule));
  return GROUPS.flatMap((group) => {
    const { label, meaning } = group;
    const members = rules.filter((rule) => groupOf(rule) === group);
    if (members.length === 0) return [];
    return {
      key: label,
      label,
      description: String(members.length),
      details: [`${label}: ${counted(members.length, "rule")}`, meaning],
      children: members.map((rule) => ruleRow(rule, members, placesOf)),
      startsOpen: true,
    };
  });
}

function ruleRow(rule: RuleRow, siblings: readonly RuleRow[], placesOf: PlacesOf): Row {
  const { title, text, label, place, enforce, enforcedBy, code, count, past } = rule;
  const facts = factsOf(rule, count?.total ? placesOf(count.query) : undefined);
  return {
    key: `${place.uri} ${title}`,
    ...wordsOf(rule, siblings),
    details: [
      title,
      withoutBackticks(`${label}: “${shortText(text.replace(/\s+/g, " "), 300)}”`),
      ...facts.flatMap(({ key, details }) => (key === "remedy" ? [] : details)),
      ...(code && !count ? ["Its breaches are being counted."] : []),
    ],
    ...iconOf(rule),
    place,
    remedy: enforcedBy ? undefined : past?.advice?.kind === "move-to-root" ? past.advice.remedy : enforce,
    children: facts,
  };
}

/** The group and the icon say whether it is enforced, so the description is for its file and its counts. */
function wordsOf(rule: RuleRow, siblings: readonly RuleRow[]): Pick<Row, "label" | "description"> {
  const { enforcedBy, count, past } = rule;
  const twins = siblings.filter(
    (other) => other !== rule && shortTitle(other, RULE_ROOM) === shortTitle(rule, RULE_ROOM),
  );
  const parts = [
    twins.length > 0 && originOf(rule, twins),
    past && past.ran > 0 && `ran ${past.ran}×`,
    past && past.blocked > 0 && (past.blocked === 1 ? "blocked" : `blocked ${past.blocked}×`),
    count && count.total > 0 && `${count.summary.replace(/ .*/, "")} in code`,
    past && past.outOf > 0 && past.loadedIn === 0 && "never loaded",
  ].filter((part) => typeof part === "string");
  const label = shortTitle(rule, RULE_ROOM - widthOf(parts[0] ?? ""));
  // What enforces it is named only where there is room.
  const all = [
    ...parts,
    enforcedBy?.replace(/^an? |'s .*| that (?:names it|asks)/g, "").replace("hook that only warns", "warns"),
  ];
  const descriptions = all.map((_, at) => joined(all.slice(0, at + 1), " · "));
  const description = descriptions.findLast((words) => widthOf(label + words) <= RULE_ROOM) ?? parts[0];
  return { label, description };
}

function iconOf({ kind, loading, enforcedBy, count, past }: RuleRow): Pick<Row, "icon" | "color"> {
  const icon = enforcedBy ? "shield" : loading.canLoad ? ICONS[kind] : "circle-slash";
  if (past?.ran || !loading.canLoad) return { icon, color: COLORS.bad };
  return { icon, color: enforcedBy ? COLORS.good : count?.total ? COLORS.doubtful : undefined };
}

export function placeRows(files: readonly BreachesInFile[], total: number): Row[] {
  const rows = files.map(({ uri, label, breaches }): Row => ({
    key: uri,
    ...fitted(label, [String(breaches.length)]),
    details: [`${label}: ${counted(breaches.length, "line")}`],
    icon: "file-code",
    place: { uri, range: breaches[0]?.range },
    startsOpen: files.length === 1,
    children: breaches.map(({ range, excerpt }) => ({
      key: String(range.start.line),
      label: `${range.start.line + 1}: ${excerpt}`,
      details: [`${label}:${range.start.line + 1}`, excerpt],
      place: { uri, range },
    })),
  }));
  const unlisted = files.reduce((rest, { breaches }) => rest - breaches.length, total);
  const more = counted(unlisted, "more line");
  return unlisted > 0
    ? [
        ...rows,
        {
          key: "more",
          label: more,
          details: [more, "Only the first thousand are listed."],
          icon: "ellipsis",
        },
      ]
    : rows;
}
