import { dependenciesMatching } from "./data";
import type { Ecosystem } from "./ecosystem";

export const ruby: Ecosystem = {
  languages: { ruby: { names: "ruby", extensions: ".rb" } },
  manifests: "Gemfile",
  packageFiles: [
    {
      name: /^Gemfile$/,
      read: (text) => ({
        dependencies: dependenciesMatching(/^ *gem +["']([\w-]+)["'](?:, *["'](?:~> *)?([^"']+))?/gm, text),
      }),
    },
  ],
  programs: "bundle rails rake",
  formatters: { rubocop: { args: ["--autocorrect"], extensions: ".rb" } },
};
