/** Works out whether a `git push` would change one of some branches. */
import { follow, type PlacedCall, type Surroundings } from "./follow";

/** It is "perhaps" if the target cannot be known, and the push starts from one of the branches, where a slip is likely. */
export function pushesTo(
  line: string,
  counts: (call: PlacedCall) => boolean,
  branches: readonly string[],
  around: Surroundings,
): "yes" | "perhaps" | "no" {
  let isInDoubt = false;
  for (const call of follow(line, around)) {
    if (call.program !== "git" || call.operands[0]?.text !== "push" || call.options.has("-n") || !counts(call))
      continue;
    for (const target of targetsOf(call, around)) {
      const source = target
        .replace(/\$\w*|\*/g, "\0")
        .replace(/[^\w\0]/g, "\\$&")
        .replaceAll("\0", ".*");
      if (!branches.some((branch) => new RegExp(`^${source}$`).test(branch))) continue;
      if (!target.includes("$")) return "yes";
      const start = call.branch().includes("$")
        ? around.git(call.folder, "symbolic-ref", "--short", "HEAD")
        : call.branch();
      isInDoubt ||= branches.includes(start ?? "");
    }
  }
  return isInDoubt ? "perhaps" : "no";
}

/** The remote's branches that a push changes. A star stands for any. */
function targetsOf({ operands, options, folder, branch }: PlacedCall, { git }: Surroundings): string[] {
  const refspecs = operands.slice(options.has("--repo") ? 1 : 2).map(({ text }) => text);
  if (refspecs.includes(":") || ["--all", "--branches", "--mirror"].some((option) => options.has(option))) return ["*"];
  if (refspecs.length === 0 && !options.has("--tags")) {
    const current = branch();
    return [
      current && (git(folder, "rev-parse", "--abbrev-ref", `${current}@{push}`)?.replace(/^[^/]+\//, "") ?? current),
    ];
  }
  return refspecs
    .map((refspec) => refspec.replace(/^\+?(?:.*:)?(?:(?:refs\/)?heads\/)?/, ""))
    .map((target) => (target === "HEAD" || target === "@" ? branch() : target));
}
