import type { Ecosystem } from "./ecosystem";

export const rust: Ecosystem = {
  languages: { rust: { names: "rust", extensions: ".rs" } },
  manifests: "Cargo.toml",
  programs: "cargo",
  formatters: { rustfmt: { args: [], extensions: ".rs" } },
};
