/** The languages and tools of which Rulelens knows little more than the names. */
import type { Ecosystem } from "./ecosystem";

export const others: Ecosystem = {
  languages: {
    cpp: { names: "c++", aliases: "cpp", extensions: ".cpp .cc .hpp .h", hosts: ".c" },
    dart: { names: "dart, flutter", extensions: ".dart" },
    elixir: { names: "elixir", extensions: ".ex .exs" },
    shell: {
      names: "shell script, shell scripts, bash script, bash scripts",
      aliases: "shell, bash",
      extensions: ".sh .bash .zsh",
    },
    sql: { names: "sql", extensions: ".sql" },
    css: { names: "css, scss, sass, stylesheet, stylesheets", extensions: ".css .scss .sass .less" },
    html: { names: "html", extensions: ".html" },
    yaml: { names: "yaml", aliases: "yml", extensions: ".yaml .yml" },
    json: { names: "", aliases: "json", extensions: ".json" },
    toml: { names: "", aliases: "toml", extensions: ".toml" },
    markdown: { names: "markdown", aliases: "md", extensions: ".md .mdx" },
    terraform: { names: "terraform", aliases: "hcl", extensions: ".tf" },
  },
  fileTypes: [
    { names: "graphql", extensions: ".graphql .gql" },
    { names: "protobuf, protocol buffers", extensions: ".proto" },
  ],
  manifests: "mix.exs pubspec.yaml",
  launchers: "sudo rm curl wget sed awk grep ssh scp",
  programs: `git gh mix flutter dart bazel docker docker-compose podman kubectl helm
    terraform pulumi aws gcloud az fly heroku sam serverless psql mysql redis-cli brew apt apt-get chmod chown kill pkill
    killall dd find cat`,
  formatters: { "clang-format": { args: ["-i"], extensions: ".c .h .cc .cpp .hpp .m .mm" } },
};
