import { setOf } from "../base/collections";
import { derived } from "../base/memo";
import type { FileText } from "../workspace/workspace";
import type { Ecosystem, TaskFile } from "./ecosystem";

export const just: Ecosystem = {
  runners: {
    just: {
      kind: "recipe",
      folderOptions: setOf("-d --working-directory"),
      valueOptions: setOf("--shell --color --dotenv-path -E"),
      excusingOptions: setOf("-f --justfile -g --global-justfile --set --evaluate --completions -c --command"),
    },
  },
};

const RECIPE = /^@?([A-Za-z_][\w-]*)(?![\w-])[^:\n]*:(?!=)/gm;
const ALIAS_OR_MODULE = /^(?:alias|mod\??)[ \t]+([\w-]+)/gm;
const IMPORT = /^import(\?)?[ \t]+["']([^"'\n]+)/gm;

export const readJustfile = derived(({ text }: FileText): TaskFile => ({
  tasks: [...text.matchAll(RECIPE), ...text.matchAll(ALIAS_OR_MODULE)].flatMap(([, name]) => name ?? []),
  includes: [...text.matchAll(IMPORT)].map(([, optional, path = ""]) => ({ path, isOptional: Boolean(optional) })),
}));
