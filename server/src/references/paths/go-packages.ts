import { derived } from "../../base/memo";
import { join } from "../../base/paths";
import { below, parentOf } from "../../base/project-paths";
import { Project } from "../../project/project";
import type { Mention } from "../../syntax/mentions";
import { textOf } from "../../workspace/workspace";
import type { CheckedFile } from "../resolver";

/** A host without its scheme. */
export const HAS_HOST = /^[\w-]+(?:\.[\w-]+)*\.[a-z]{2,}\//i;

/** The import path of one of the project's own Go packages, as the path of its folder from the root. */
export function asGoPackage(mention: Mention, { snapshot }: CheckedFile): Mention | undefined {
  const { path, start, end } = mention;
  const [prefix, folder] =
    (HAS_HOST.test(path) && goModulesOf(snapshot.project).find(([name]) => path.startsWith(`${name}/`))) || [];
  if (prefix === undefined) return undefined;
  const rest = path.slice(prefix.length).replace(/\.[A-Z][^/]*$|\/\.\.\.$/, "");
  const span = { start: start + prefix.length, end: Math.min(end, start + prefix.length + rest.length) };
  return { ...mention, ...span, path: `/${below(folder ?? "", rest) ?? ""}`, form: "module" };
}

/** The name and the folder of each, the longest name first. */
const goModulesOf = derived(({ index, workspace, root }: Project) =>
  index
    .filesNamed("go.mod")
    .flatMap((file) => {
      const name = /^module +(\S+)/m.exec(textOf(workspace, join(root, file)) ?? "")?.[1];
      return name === undefined ? [] : [[name, parentOf(file)] as const];
    })
    .sort(([a], [b]) => b.length - a.length),
);
