/** Each word that may be a path, and where it leads. */
import { only } from "../../base/collections";
import { spanOf } from "../../base/span";
import { code, counted } from "../../base/wording";
import { traceMissing } from "../../project/missing-path";
import { kindBySpelling } from "../../project/path-kind";
import { resolvePath } from "../../project/resolve-path";
import { isPlaceholder } from "../../prose/placeholders";
import { mentionsIn, spellsOutFolder, type Mention } from "../../syntax/mentions";
import { drawingsIn, placesOf } from "../drawings";
import { asGoPackage } from "../paths/go-packages";
import { looseMentionsOf } from "../paths/loose-mentions";
import { filesLike } from "../paths/stale-globs";
import { isForeign } from "../paths/stale-paths";
import { settled, type CheckedFile, type Suspect } from "../resolver";
import type { Reference, Verdict } from "./reference";

/** Such as Node.js. */
const PRODUCT = /^[A-Z][a-z]+\.js$/;

export function listPaths(subject: CheckedFile): Suspect<Reference>[] {
  const { file, document, snapshot, paths } = subject;
  const { index } = snapshot;
  const isProduct = ({ form, path }: Mention) =>
    (form === "text" || form === "fenced") && PRODUCT.test(path) && index.filesNamed(path).length === 0;
  const looksLikePath = ({ form, path }: Mention) =>
    form === "link" || spellsOutFolder(path) || kindBySpelling(index, path) !== "unknown";
  const mentioned = [...mentionsIn(document), ...looseMentionsOf(file)]
    .map((mention) => asGoPackage(mention, subject) ?? mention)
    .filter((mention) => !mention.isLinkText && !isForeign(mention) && !isProduct(mention) && looksLikePath(mention))
    .map((mention) => ({ ...spanOf(mention), ...verdictOn(mention, subject) }));
  const drawn = drawingsIn(document).flatMap((drawing) =>
    [...placesOf(drawing, index, paths[0])].flatMap(([entry, path]) => {
      if (path === "") return [];
      const detail = path.includes("/") ? `as ${code(path)}` : undefined;
      return { ...spanOf(entry), detail, ...verdictOn({ path: `/${path}`, form: "drawing" }, subject) };
    }),
  );
  return [...mentioned, ...drawn].map((found) => settled({ ...found, kind: "path" }));
}

function verdictOn(
  { path, form }: Pick<Mention, "path" | "form">,
  { snapshot, paths: [holder] }: CheckedFile,
): Verdict {
  const { index, project } = snapshot;
  if (form === "glob") {
    const count = filesLike(index, path).length;
    return count > 0 ? { state: "found", detail: counted(count, "file") } : { state: "missing" };
  }
  const targets = resolvePath(index, holder, { path })?.targets;
  if (targets) {
    const target = only(targets);
    if (target === undefined) return { state: "found", detail: `in ${counted(targets.length, "place")}` };
    return path.includes(target) ? { state: "found" } : { state: "found", detail: `at ${code(target)}` };
  }
  const trace = traceMissing(project, holder, path, form === "link");
  if (!trace)
    return { state: "unknown", detail: "git does not list it, but it may be ignored, generated or elsewhere" };
  if (isPlaceholder(path) || /[{}<>]/.test(path))
    return { state: "unknown", detail: "it looks like a placeholder or a pattern" };
  const namesake = trace.miscased ?? trace.moved;
  // Such as `async/await`, `origin/main` and routes.
  const hasOnlySlash =
    form !== "link" &&
    form !== "drawing" &&
    form !== "script" &&
    trace.namesFound === 0 &&
    kindBySpelling(index, path) === "unknown";
  if (hasOnlySlash && trace.miscased === undefined)
    return {
      state: "unknown",
      detail: "it may be no path, since it has no extension and starts in no folder of the project",
    };
  return namesake === undefined ? { state: "missing" } : { state: "missing", detail: `there is ${code(namesake)}` };
}
