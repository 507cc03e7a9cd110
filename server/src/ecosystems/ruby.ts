import type { Ecosystem } from "./ecosystem";

export const ruby: Ecosystem = {
  languages: { ruby: { names: "ruby", extensions: ".rb" } },
  manifests: "Gemfile",
  programs: "bundle rails rake",
  formatters: { rubocop: { args: ["--autocorrect"], extensions: ".rb" } },
};
