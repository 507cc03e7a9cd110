import { uniqueBy } from "../base/collections";
import { basename } from "../base/paths";
import { code } from "../base/wording";
import { hasImportableExtension } from "../loading/extensions";
import { followsImports } from "../semantics/file-faults";
import { resolveImport } from "../semantics/imports/import-graph";
import { standsAlone } from "../syntax/at-signs";
import { credentialsOf, isEnvironmentFile } from "../syntax/hazards/credentials";
import type { Check } from "./check";

export const secret: Check = {
  id: "secret",
  severity: "error",
  summary: "A memory file holds a credential, or imports `.env`.",
  explanation: `A memory file is given to Claude in every conversation that loads it, is kept in transcripts, and is usually committed. The check knows
the keys of common services, private keys, signed tokens, passwords in URLs, and random values under names such as
\`API_KEY\`. It looks in code and comments too, and its messages never repeat what it finds.

It keeps quiet on placeholders, publishable keys, and the default passwords of local services. There is no fix, since removing
the text is not enough: replace the credential where it was issued.`,
  example: {
    bad: { "CLAUDE.md": "The current configuration: @.env\n" },
    good: { "CLAUDE.md": "The variables are listed in `.env.example`.\n" },
  },
  readsOversized: true,
  readsRelated: true,

  *inFile(file, snapshot) {
    for (const { name, ...span } of credentialsOf(file.document)) {
      const message = `This looks like ${name}, and everyone who can read this file gets it. Revoke it, and write only the name of the variable that holds it.`;
      yield { span, message };
    }
    for (const found of followsImports(file) ? uniqueBy(file.document.imports(), ({ start }) => start) : []) {
      const name = basename(found.path);
      if (!isEnvironmentFile(name) || !hasImportableExtension(name)) continue;
      // `@process.env` is code, unless a file has that name.
      const mayBeCode = /^\w+\.env$/.test(found.path) && !standsAlone(file.document, found);
      if (mayBeCode && !snapshot.workspace.kindOf(resolveImport(snapshot.workspace, file.path, found))) continue;
      const message = `Claude Code loads all of ${code(found.path)} into each conversation, secrets included. Remove the import, and name the variables instead.`;
      yield { span: found, message };
    }
  },
};
