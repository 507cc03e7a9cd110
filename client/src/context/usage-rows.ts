/** The rows about past conversations. */
import type { UsageView } from "../../../server/src/protocol";
import { counted } from "../wording";
import type { Frequency } from "./file-rows";
import type { Row } from "./row";
import { fitted } from "./short-label";

export function frequencyIn(usage: UsageView | undefined): Frequency {
  const words = new Map(usage?.files.map(({ uri, loadedIn, outOf }) => [uri, `in ${loadedIn} of ${outOf}`]));
  return (uri) => words.get(uri);
}

export function usageGroup({ conversations, files, launchDirs, breaches, differences }: UsageView): Row {
  const broken = breaches.map(({ call, times, detail, place, remedy }): Row => ({
    key: call,
    label: call,
    description: `${times}×`,
    details: [`Broken: ${call}`, `It ${detail}`],
    icon: "warning",
    place,
    remedy,
  }));
  const never = files
    .filter(({ loadedIn }) => loadedIn === 0)
    .map(({ uri, label }): Row => ({
      key: uri,
      ...fitted(label, []),
      details: [`Never loaded: ${label}`],
      icon: "circle-slash",
      place: { uri },
    }));
  const elsewhere = launchDirs.map(({ label, conversations: count, missing }): Row => ({
    key: label,
    ...fitted(label, [`${count}×`], [missing.length > 0 && `lacked ${missing.length}`]),
    details: [`Started in ${label}`, counted(count, "conversation"), ...missing.map((file) => `Without ${file}`)],
    icon: "folder",
  }));
  const unexpected = differences.map(({ label, detail, place }): Row => ({
    key: label,
    ...fitted(label, []),
    details: [`${label} ${detail}`],
    icon: "question",
    place,
  }));
  const parts = {
    "Broken bans": broken,
    "Never loaded": never,
    "Started elsewhere": elsewhere,
    "Not as expected": unexpected,
  };
  const children = Object.entries(parts).flatMap(([label, rows]): Row[] =>
    rows.length === 0
      ? []
      : [
          {
            key: label,
            label,
            description: String(rows.length),
            details: [label],
            children: rows,
            startsOpen: rows === broken,
          },
        ],
  );
  const label = "Past conversations";
  return {
    key: label,
    label,
    description: String(conversations),
    details: [label, `Claude Code has kept ${conversations}`],
    children,
    startsOpen: true,
  };
}
