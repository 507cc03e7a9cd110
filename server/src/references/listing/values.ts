/** Each version, port, setting and number, with what the manifests have in its stead. */
import { spansMatching } from "../../base/matches";
import { spanOf, textAt, type Span } from "../../base/span";
import { code } from "../../base/wording";
import { dependenciesOf } from "../../project/manifests";
import { requiredVersions } from "../../project/required-versions";
import { versionsLike } from "../../project/version-ranges";
import { codeSpanAround } from "../../syntax/block";
import { settled, type CheckedFile, type Suspect } from "../resolver";
import { rulesOut } from "../values/stale-dependencies";
import { STATED_PORT } from "../values/stale-ports";
import { SETTING } from "../values/stale-settings";
import { allows } from "../values/stale-versions";
import { statedVersionsIn } from "../values/stated-versions";
import { toolNamesIn } from "../values/tool-names";
import { searchedFor } from "./names";
import type { Reference } from "./reference";

/** Such as "12 tables", "40+ icons", "20MB" and "80%", but no year. */
const QUANTITY = /(?<![\w.,:/#@-])(?!20\d\d\b)\d+(?:[.,]\d+)?(?:%|[a-zA-Z]{1,3}\b|\+? \p{Ll}{4,}(?!\p{L}))/gu;

/** The surest come first, since of two at one place the first is kept. */
export function listValues({ document, snapshot: { project }, folder }: CheckedFile): Suspect<Reference>[] {
  const value = (span: Span, state: Reference["state"], source?: string, text = "") =>
    settled<Reference>({
      ...spanOf(span),
      kind: "value",
      state,
      detail: source === undefined ? undefined : `${code(source)} has ${code(text)}`,
    });

  const ofTools = toolNamesIn(document).flatMap(({ tool, version, ...span }) => {
    if (!version) return [];
    const all = requiredVersions(project, folder, tool);
    const fitting = all.find((required) => allows(required, versionsLike(version.major, version.minor)));
    const shown = fitting ?? all[0];
    return value(span, fitting ? "found" : shown ? "missing" : "unknown", shown?.source, shown?.text);
  });
  const ofDependencies = statedVersionsIn(document).flatMap((stated) => {
    // A dependency with no version bears out none.
    const all = stated.keys
      .flatMap((key) => dependenciesOf(project).get(key) ?? [])
      .filter(({ versions }) => versions !== "");
    const fitting = all.find(({ versions }) => !rulesOut(versions, stated));
    const shown = fitting ?? all[0];
    return value(stated, fitting ? "found" : shown ? "missing" : "unknown", shown?.source, shown?.versions);
  });
  const ports = spansMatching(STATED_PORT, document.text, { start: 0, end: document.text.length }).map((span) =>
    searchedFor(textAt(document.text, span), span, "value"),
  );
  const others = document
    .statements()
    .flatMap((statement) => [
      ...statement.codeSpans.filter((span) => SETTING.test(span.value ?? "")),
      ...spansMatching(QUANTITY, document.text, statement).filter((span) => !codeSpanAround(statement.block, span)),
    ]);
  return [...ofTools, ...ofDependencies, ...ports, ...others.map((span) => value(span, "unknown"))];
}
