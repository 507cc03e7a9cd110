/** Pages that tell what was, or what was planned. What they name need not exist today. */
import { basename } from "../base/paths";
import type { ProjectPath } from "../base/project-paths";

const FOLDER =
  /(?:^|\/)(?:a\w?drs?|decisions|rfcs?|proposals|plans|planning|specs\/[^/]+|stories|research|post-?mortems|incidents|history|changelogs?|lessons|tasks|designs?|[^/]*-artifacts)\//i;
const NAME =
  /(?:^|[-_. ])(?:change-?logs?|changes|history|news|release[-_ ]?notes|devlog|progress|roadmap|backlog|todo|plan|story|stories|research|decisions|prd|retrospective|post-?mortem|upgrading)(?:[-_. ]?v?\d[\d.]*)?(?:\.[\w-]+)?\.\w+$/i;
const NAMED_AFTER_KIND = /^(?:story|plan|prd|proposal|spec)[-_]/i;
/** A guide from one version to the next, unlike a page on the migrations of a database. */
const MIGRATION_GUIDE = /^(?:v?\d+[-_]|)(?:migration|migrating|upgrade)(?:[-_](?:guide|v?\d.*))?\.\w+$/i;
/** As in `2025-03-01-outage.md` and `ADR-0007-queues.md`. */
const DATED_OR_NUMBERED = /(?<!\d)20\d\d-?[01]\d-?[0-3]\d(?!\d)|^(?:[a-z]{2,4}-)?\d{3,4}-/i;

const DATE = /(?<!\d)20\d\d-[01]\d-[0-3]\d(?!\d)/;
/** A manual may say when it was written and last changed, and a page that dates more of its prose is a journal. */
const MAX_DATED_LINES = 2;

export function isHistorical(page: ProjectPath, text: string): boolean {
  const name = basename(page);
  if (
    FOLDER.test(page) ||
    [NAME, NAMED_AFTER_KIND, MIGRATION_GUIDE, DATED_OR_NUMBERED].some((pattern) => pattern.test(name))
  )
    return true;
  const prose = DATE.test(text) ? text.replace(/```[^]*?```/g, "") : "";
  return prose.split("\n").filter((line) => DATE.test(line)).length > MAX_DATED_LINES;
}
