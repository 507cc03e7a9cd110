/** Works out which branches a `git push` would change. It only asks git, and changes nothing. */
import path from "node:path";
import { callsIn } from "./commands";

type Git = (folder: string, ...args: string[]) => string | undefined;

/** The hook runs before the whole line, so this follows any `cd` and `git switch` in it. */
export function pushesTo(line: string, cwd: string, branches: readonly string[], git: Git): boolean {
  let switched: string | undefined;
  for (const { program, operands, options } of callsIn(line)) {
    const [verb, ...rest] = operands.map(({ text }) => text);
    if (program === "cd" && verb) [cwd, switched] = [path.resolve(cwd, verb), undefined];
    if (program !== "git") continue;
    const valueOf = (name: RegExp) => [...options].find((option) => name.test(option))?.replace(name, "");
    if (verb === "switch" || (verb === "checkout" && !options.has("--")))
      switched =
        valueOf(verb === "switch" ? /^(?:-c|--create)=/i : /^-b=/i) ??
        (rest.length === 1 && isBranch(git, cwd, rest[0]) ? rest[0] : switched);
    if (verb !== "push") continue;
    if (["--all", "--branches", "--mirror"].some((option) => options.has(option))) return true;
    const folder = path.resolve(cwd, valueOf(/^-C=/) ?? ".");
    const current = () => switched ?? git(folder, "symbolic-ref", "--short", "HEAD");
    const refspecs = rest.slice(valueOf(/^--repo=/) ? 0 : 1);
    const targets = refspecs.map((refspec) => refspec.replace(/^\+|^.*:|refs\/heads\/|heads\//g, ""));
    if (refspecs.length === 0 && !options.has("--tags")) {
      const configured = switched ? undefined : git(folder, "rev-parse", "--abbrev-ref", "@{push}");
      targets.push(configured?.replace(/^[^/]+\//, "") ?? "HEAD");
    }
    const names = targets.map((target) => (target === "HEAD" || target === "@" ? current() : target));
    if (names.some((name) => name === "" || name === "*" || branches.includes(name ?? ""))) return true;
  }
  return false;
}

/** `git checkout` takes files too. */
const isBranch = (git: Git, folder: string, name = "") =>
  Boolean(git(folder, "for-each-ref", `refs/heads/${name}`, `refs/remotes/*/${name}`));
