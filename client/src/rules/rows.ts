/** The rows of the Rules view. */
import type { BreachesInFile, BreachQuery, RuleList, RuleRow } from "../../../server/src/protocol";
import type { Row } from "../context/row";
import { fitted, ROW_ROOM } from "../context/short-label";
import { counted, joined, withoutBackticks } from "../wording";

/** Gives what `placeRows` has made of the answer to a query. */
type PlacesOf = (query: BreachQuery) => readonly Row[] | undefined;

const ICONS: Record<RuleRow["kind"], string> = {
  code: "code",
  command: "terminal",
  path: "lock",
  before: "checklist",
  "after-edit": "edit",
  ask: "question",
};

const MIN_TITLE_ROOM = 16;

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

function groupsOf(rules: readonly RuleRow[], placesOf: PlacesOf): Row[] {
  const group = (label: string, meaning: string, members: readonly RuleRow[]): Row => ({
    key: label,
    label,
    description: String(members.length),
    details: [`${label}: ${counted(members.length, "rule")}`, meaning],
    children: members.map((rule) => ruleRow(rule, placesOf)),
    startsOpen: true,
  });
  return [
    group(
      "Not enforced",
      "Claude is told them, but nothing stops a breach.",
      rules.filter(({ enforcedBy }) => !enforcedBy),
    ),
    group(
      "Enforced",
      "A hook, a permission rule or a linter checks them.",
      rules.filter(({ enforcedBy }) => enforcedBy),
    ),
  ].filter(({ children }) => children?.length);
}

function ruleRow(rule: RuleRow, placesOf: PlacesOf): Row {
  const { kind, title, text, label, place, enforce, enforcedBy, obstacle, code, count } = rule;
  const isBroken = count !== undefined && count.total > 0;
  const enforcer = enforcedBy?.replace(/^an? |'s .*/g, "").replace("hook that only warns", "warning");
  const amount = enforcer ? isBroken && count.summary.replace(/ .*/, " left") : count?.summary;
  const description = joined([enforcer, amount], " · ");
  return {
    key: `${place.uri} ${title}`,
    label: description ? cut(title, Math.max(MIN_TITLE_ROOM, ROW_ROOM - description.length)) : title,
    description,
    details: [
      title,
      `${label}: “${cut(text.replace(/\s+/g, " "), 300)}”`,
      enforcedBy ? `Enforced by ${enforcedBy}.` : "Not enforced.",
      ...(obstacle ? [obstacle] : []),
      ...(count?.notes ?? (code ? ["Its breaches are being counted."] : [])),
      ...(code?.notes ?? []),
    ].map(withoutBackticks),
    icon: ICONS[kind],
    color: enforcedBy ? "testing.iconPassed" : isBroken ? "list.warningForeground" : undefined,
    place,
    remedy: enforce,
    children: isBroken ? placesOf(count.query) : undefined,
  };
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
          details: [more, "“rulelens rules --format json” lists them all."],
          icon: "ellipsis",
        },
      ]
    : rows;
}

const cut = (words: string, room: number): string =>
  words.length <= room ? words : `${words.slice(0, room - 1).trimEnd()}…`;
