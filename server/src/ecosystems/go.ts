import { dependenciesMatching } from "./data";
import type { Ecosystem } from "./ecosystem";

export const go: Ecosystem = {
  languages: { go: { names: "golang, go code, go style, go files, go conventions", aliases: "go", extensions: ".go" } },
  manifests: "go.mod",
  packageFiles: [
    {
      name: /^go\.mod$/,
      read: (text) => ({ dependencies: dependenciesMatching(/\/([\w.-]+)(?:\/v\d+)? v(\d[\d.]*)$/gm, text) }),
    },
  ],
  programs: "go golangci-lint",
  formatters: { gofmt: { args: ["-w"], extensions: ".go" }, goimports: { args: ["-w"], extensions: ".go" } },
  versions: { go: [{ name: "go.mod", pattern: /^go +([\d.]+)/m, operator: ">=" }] },
};
