import type { Ecosystem, TaskFile } from "./ecosystem";

export const just: Ecosystem = {
  taskFiles: { recipe: { name: /^\.?(?:[Jj]ustfile|JUSTFILE)$/, read: readJustfile } },
};

const RECIPE = /^@?([A-Za-z_][\w-]*)(?![\w-])[^:\n]*:(?!=)/gm;
const ALIAS_OR_MODULE = /^(?:alias|mod\??)[ \t]+([\w-]+)/gm;
const IMPORT = /^import(\?)?[ \t]+["']([^"'\n]+)/gm;

function readJustfile(source: string): TaskFile {
  const text = source.replace(/\\\r?\n/g, " ");
  return {
    tasks: [...text.matchAll(RECIPE), ...text.matchAll(ALIAS_OR_MODULE)].flatMap(([, name]) => name ?? []),
    includes: [...text.matchAll(IMPORT)].map(([, optional, path = ""]) => ({ path, isOptional: Boolean(optional) })),
  };
}
