import { only } from "../base/collections";
import { join, type AbsolutePath } from "../base/paths";
import { spanOf, type Span } from "../base/span";
import { resolvePath } from "../project/resolve-path";
import { whereaboutsOf } from "../references/whereabouts";
import type { MemoryFile } from "../snapshot/memory-files";
import type { Snapshot } from "../snapshot/snapshot";
import { mentionsIn } from "../syntax/mentions";

/** The paths in backticks that name one file. The editor follows Markdown links by itself. */
export function pathLinksIn(file: MemoryFile, snapshot: Snapshot): (Span & { target: AbsolutePath })[] {
  const holder = whereaboutsOf(file, snapshot)?.paths[0];
  return mentionsIn(file.document).flatMap((mention) => {
    const found =
      holder === undefined || mention.form === "link" || mention.isLinkText
        ? undefined
        : resolvePath(snapshot.index, holder, mention);
    const target = found?.kind === "file" ? only(found.targets) : undefined;
    return target === undefined ? [] : { ...spanOf(mention), target: join(snapshot.root, target) };
  });
}
