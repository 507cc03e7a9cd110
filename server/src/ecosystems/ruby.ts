import { dependenciesMatching } from "./data";
import type { Ecosystem, TaskFile } from "./ecosystem";

export const ruby: Ecosystem = {
  languages: { ruby: { names: "ruby", extensions: ".rb", hosts: ".erb" } },
  manifests: "Gemfile",
  taskFiles: { "rake task": { name: /^Rakefile$|\.rake$/, read: readRakefile, isProjectWide: true, isOpen: true } },
  packageFiles: [
    {
      name: /^Gemfile$/,
      read: (text) => ({
        dependencies: dependenciesMatching(/^ *gem +["']([\w-]+)["'](?:, *["'](?:~> *)?([^"']+))?/gm, text),
      }),
    },
  ],
  programs: "bundle rails rake rspec",
  formatters: { rubocop: { args: ["--autocorrect"], extensions: ".rb" } },
};

const DEFINITION = /^([ \t]*)(namespace|task|multitask)[ (]+[:"']?([\w:-]*\w)/gm;

/** A task is in the namespaces above it that are indented less. */
function readRakefile(text: string): TaskFile {
  let open: { indent: number; name: string }[] = [];
  const tasks: string[] = [];
  for (const [, margin = "", keyword, name = ""] of text.matchAll(DEFINITION)) {
    open = open.filter(({ indent }) => indent < margin.length);
    if (keyword === "namespace") open.push({ indent: margin.length, name });
    else tasks.push([...open.map((namespace) => namespace.name), name].join(":"));
  }
  return { tasks };
}
