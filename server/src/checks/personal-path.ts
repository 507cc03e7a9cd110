import { setOf } from "../base/collections";
import { allMatches } from "../base/matches";
import { basename } from "../base/paths";
import { code, counted } from "../base/wording";
import { doubtAbout } from "../prose/assertions";
import { isPlaceholder } from "../prose/placeholders";
import { says } from "../prose/sentence";
import { statementAt, surroundingsOf } from "../prose/surroundings";
import type { Snapshot } from "../snapshot/snapshot";
import { codeSpanAround } from "../syntax/block";
import { findingsByCause, type Check, type Fix } from "./check";

const HOME =
  /(?<![\w.:~-])((?:\/(?:mnt\/)?[a-z])?\/Users|\/home|[A-Z]:[\\/]+Users)[\\/]+([\p{L}\d][\p{L}\d._-]*)((?:[\\/][^\s`"'<>|)\]，。）]*)+)/gu;
/** Stand-ins for a name, and the accounts of containers, servers and CI. */
const NOBODYS = setOf(`
  user users username user-name name me you yourname your-name your-username yourusername someone alice bob john jane johndoe example dev
  developer test shared public default admin administrator root runner node ubuntu debian vscode codespace gitpod app appuser deploy
  linuxbrew git www www-data jenkins circleci travis docker ec2-user pi vagrant jovyan claude agent sandbox coder site nonroot x
`);

export const personalPath: Check = {
  id: "personal-path",
  severity: "warning",
  summary: "A shared file has a path in one person's home folder.",
  explanation: `On any other machine Claude will look there in vain. The check keeps quiet on placeholders such as
\`/Users/you\`, on the homes of containers and CI, on paths that the text forbids or gives as examples, and on personal files.

The fix writes the path from the project's root if it leads into the project, and else from \`~\`.`,
  example: {
    bad: { "CLAUDE.md": "Seeds are in `/Users/rk/shop/db/seeds.sql`.\n", "db/seeds.sql": "" },
    good: { "CLAUDE.md": "Seeds are in `db/seeds.sql`.\n", "db/seeds.sql": "" },
  },

  inFile({ path, scope, document }, snapshot) {
    if (
      scope !== "project" ||
      !/Users|\/home\//.test(document.text) ||
      snapshot.inProject(path) === undefined ||
      snapshot.project.gitIgnore.ignores(path)
    )
      return [];
    const places = allMatches(HOME, document.text).flatMap(
      ({ 0: written, 2: user = "", 3: rest = "", index: start }) => {
        const span = { start, end: start + written.replace(/[.,;:]+$/, "").length };
        const block = document.blockAt(start);
        if (!block || block.kind === "html" || NOBODYS.has(user.toLowerCase()) || isPlaceholder(user)) return [];
        const holder = codeSpanAround(block, span) ?? span;
        const doubt = doubtAbout(surroundingsOf(document, holder, block));
        const isRoute =
          written.startsWith("/home") && snapshot.index.foldersNamed(user).some((folder) => folder.includes("home/"));
        return (doubt !== undefined && doubt !== "unread-language" && doubt !== "elsewhere") ||
          isRoute ||
          (written.startsWith("/home") &&
            says(statementAt(document, holder, block)?.text ?? "", "production", "backend"))
          ? []
          : { span, user, text: portable(rest.replace(/[.,;:]+$/, ""), snapshot) };
      },
    );
    return findingsByCause(
      places,
      ({ user }) => user,
      (first, others) => {
        const fix: Fix = {
          title:
            others.length === 0 ? `Change to ${code(first.text)}` : `Rewrite ${counted(others.length + 1, "path")}`,
          edit: (plan) => [first, ...others].map(({ span, text }) => plan.replace(path, span, text)),
        };
        return {
          span: first.span,
          message: `Claude will look in the home folder of ${code(first.user)}, which other machines do not have. Write the path from the project's root, or move the line to \`CLAUDE.local.md\`.`,
          related: others.map(({ span }) => ({ path, span, message: "Also here." })),
          fixes: [fix],
        };
      },
    );
  },
};

function portable(belowHome: string, { index, root }: Snapshot): string {
  const names = belowHome.split(/[\\/]+/).filter(Boolean);
  const ending = names
    .map((_, at) => names.slice(at).join("/"))
    .find((path, at) => at > 0 && !names[0]?.startsWith(".") && index.holds(path));
  return ending ?? (names.at(-1) === basename(root) ? "." : `~/${names.join("/")}`);
}
