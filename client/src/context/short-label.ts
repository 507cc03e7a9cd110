/** A longer label would push a row's size out of a side bar of the default width. */
const ROOM = 26;

/** Drops what all rules or all auto memory share, then the first folders. The tooltip has the whole path. */
export function shortLabel(path: string): string {
  const label = path
    .replace(/^.*\/projects\/[^/]+\/(?=memory(?:\/|$))/, "")
    .replace(/(?<=^|[^~]\/)\.claude\/(?=rules\/)/, "");
  const names = label.split("/");
  while (names.length > 2 && names.join("/").length > ROOM) names.shift();
  return names.join("/") === label ? label : `…/${names.join("/")}`;
}
