import { extname } from "../base/paths";

/** As measured. An import with any other extension is dropped. */
const IMPORTABLE = new Set(
  `md txt text rst adoc asciidoc org tex json yaml yml toml ini cfg conf config properties env lock log csv xml
  html htm css scss sass less js jsx mjs cjs ts tsx mts cts vue svelte astro ejs hbs pug jade py pyi pyw rb erb
  rake go rs java kt kts scala gradle c cc cpp cxx h hpp hxx cs swift php pl pm lua r dart ex exs erl hrl clj
  cljs cljc edn hs lhs elm ml mli f f90 for sh bash zsh fish ps1 bat cmd sql graphql gql proto cmake make
  makefile sbt diff patch`.split(/\s+/),
);

export function hasImportableExtension(path: string): boolean {
  const extension = extname(path).toLowerCase();
  return extension === "" || IMPORTABLE.has(extension.slice(1));
}
