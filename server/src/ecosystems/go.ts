import type { Ecosystem } from "./ecosystem";

export const go: Ecosystem = {
  languages: { go: { names: "golang, go code, go style, go files, go conventions", aliases: "go", extensions: ".go" } },
  manifests: "go.mod",
  programs: "go",
  formatters: { gofmt: { args: ["-w"], extensions: ".go" }, goimports: { args: ["-w"], extensions: ".go" } },
  versions: { go: [{ name: "go.mod", pattern: /^go +([\d.]+)/m, operator: ">=" }] },
};
