/** Ranges of versions as npm, Python and version files write them, down to the minor version. */

/** Both ends are included. A version is its major times `MINORS`, plus its minor. */
export interface VersionRange {
  readonly lowest: number;
  readonly highest: number;
}

const MINORS = 10_000;
const COMPARISON = /(>=|<=|~=|==|!=|[<>^~=]|) ?v?(\d+)(?:\.(\d+))?(?:\.(\d+))?(?:\.[x*])*/g;

/** `18` is every 18.x, and `3.11` every 3.11.x. */
export function versionsLike(major: string, minor?: string): VersionRange {
  const lowest = Number(major) * MINORS + Number(minor ?? 0);
  return { lowest, highest: minor === undefined ? lowest + MINORS - 1 : lowest };
}

/** One range for each alternative. None for a text that is no range, such as `lts/*`. */
export function parseRanges(text: string): VersionRange[] {
  const alternatives = text.replace(/(\d[\d.x]*) - (?=\d)/g, ">=$1 <=").split("||");
  if (alternatives.some((part) => !/\d/.test(part) || /[^\s,]/.test(part.replace(COMPARISON, "")))) return [];
  return alternatives.map((part) =>
    [...part.matchAll(COMPARISON)].map(rangeOf).reduce((a, b) => ({
      lowest: Math.max(a.lowest, b.lowest),
      highest: Math.min(a.highest, b.highest),
    })),
  );
}

function rangeOf([, operator, major = "", minor, patch]: readonly (string | undefined)[]): VersionRange {
  const { lowest, highest } = versionsLike(major, minor);
  if (operator === "!=") return { lowest: 0, highest: Infinity };
  if (operator === ">=") return { lowest, highest: Infinity };
  if (operator === ">") return { lowest: minor === undefined ? highest + 1 : lowest, highest: Infinity };
  if (operator === "<=") return { lowest: 0, highest };
  if (operator === "<") return { lowest: 0, highest: Number(patch ?? 0) > 0 ? lowest : lowest - 1 };
  const allowsMinors = operator === "^" || (operator === "~=" && patch === undefined);
  return { lowest, highest: allowsMinors ? versionsLike(major).highest : highest };
}

export const intersects = (a: VersionRange, b: VersionRange): boolean => a.lowest <= b.highest && b.lowest <= a.highest;
